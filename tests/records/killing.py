"""Eight writers at once, killed at random. Each notes what was acknowledged to it, in FILE."""

import gc
import itertools
import os
import random
import signal
import sys
import time

import workings
from tests.kit import EMPTY_FLOORS, recorded

WRITERS, KILLS = 8, 200


def write_once(name, acknowledged):
    tickets = f"ticket,date,direction,net_tons\n1,2026-03-02,in,5\n2,2026-03-02,out,{name}\n"
    (result,) = recorded(tickets, station=f"S{name}", **EMPTY_FLOORS)
    os.write(acknowledged, f"{result.id}\n".encode())
    (change,) = workings.decide(result, "exclude", "1", reason="It was a test weighing")
    os.write(acknowledged, f"{change['after']}\n".encode())


def writer(number, acknowledged):
    if pid := os.fork():
        return pid
    try:
        for step in itertools.count(1):
            write_once(f"{number}.{step:03}", acknowledged)
    finally:
        os._exit(1)


def main(path):
    acknowledged, chance = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), random.Random(1)
    write_once("0", acknowledged)  # so that each writer starts with everything imported
    gc.collect()  # and with no connection
    running = [writer(n, acknowledged) for n in range(1, WRITERS + 1)]
    failed = 0
    for number in range(WRITERS + 1, KILLS + WRITERS + 1):
        time.sleep(chance.uniform(0, 0.08))
        pid = running.pop(chance.randrange(len(running)))
        os.kill(pid, signal.SIGKILL)
        failed += not os.WIFSIGNALED(os.waitpid(pid, 0)[1])
        running += [writer(number, acknowledged)] if number <= KILLS else []
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
