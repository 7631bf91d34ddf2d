"""Each thing that can be done with a calculator, written once for all of them."""
