"""What an analyst would write: read the export, and sum it by week and direction."""

import sys

import pandas as pd

tickets = pd.read_csv(sys.argv[1])
week = pd.to_datetime(tickets["Date"], format="%m/%d/%Y %H:%M:%S").dt.to_period("W")
print(tickets.groupby([week, "In/Out"])["Net (lb)"].sum().unstack() / 2000)
