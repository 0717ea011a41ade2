# Two GSM8K problems (Cobbe et al., 2021) that the paper drew at random, in our words. See README.md.

- problem: >-
    Phillip's mother sends him to the supermarket with $95. He pays $14 for oranges, $25 for apples and $6
    for candy. How much money is left?
  solutions:
    - |-
      Let's think step by step.
      1. Together, the things Phillip buys cost <<14 + 25 + 6 = 45>> dollars.
      2. [Final solution] Taking that from the $95 he started with, <<95 - 45 = 50>>, so $50 is left.
- problem: >-
    Tim holds a movie marathon. His first movie runs 2 hours, and the second runs 50% longer. The last one
    runs 1 hour less than the first 2 movies together. How long is the marathon?
  solutions:
    - |-
      Let's think step by step.
      1. The second movie runs <<2 * 0.5 = 1>> hour more than the first.
      2. That makes it <<2 + 1 = 3>> hours long.
      3. Together, the first two movies run <<3 + 2 = 5>> hours.
      4. The last movie runs <<5 - 1 = 4>> hours.
      5. [Final solution] In all, <<5 + 4 = 9>>, so the marathon is 9 hours long.
