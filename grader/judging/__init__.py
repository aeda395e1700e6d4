"""From a student's answer to a verdict: `collect` makes plain data of it, `judge` judges that."""

# check() draws a fresh seed on each call, so grading meets inputs that check() never showed.
GRADING_SEED = 2**40 + 1838
