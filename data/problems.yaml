# The 13 problems and 102 strategies of Asano, Litman and Walker. Quantities, strategy names and student
# shares are theirs; every sentence is ours. See README.md in this folder.

- id: "1.2"
  text: >-
    Emma wants to swim in the lake with her friends, but she is not waterproof, so she will buy waterproof
    paint. Her legs have a surface area of 6 square inches and need 2 fluid ounces of paint. On her arms,
    1 fluid ounce of paint covers 3 square inches. Her body needs 3 fluid ounces of paint. What is the
    surface area of her body?
  answer: "9"
  unit: square inches
  topic: ratios
  students: 37
  related_examples: &unit-rate-given
    - problem: >-
        Lily needs balloons for a party she is planning. Two balloons last 48 hours, so one balloon lasts
        24 hours. She needs balloons for 96 hours. How many should she buy to cover the whole time?
      solutions:
        - |-
          Let's think step by step.
          1. We want the number of balloons that covers 96 hours.
          2. One balloon covers 24 hours, so divide 96 hours by 24 hours per balloon.
          3. <<96 / 24 = 4>>
          4. [Final solution] Lily should buy 4 balloons.
        - |-
          Let's think step by step.
          1. Start with the ratio of balloons to the hours they last.
          2. Two balloons go with 48 hours, so one balloon goes with 24 hours.
          3. Next, use that ratio to get the balloons for 96 hours.
          4. <<96 / 24 = 4>>, so it takes 4 balloons.
          5. [Final solution] Lily should buy 4 balloons.
    - problem: >-
        Jake is preparing a light show for an event. Three bulbs give 48 hours of nonstop light, and he has
        worked out that one bulb gives 16 hours. How long can he keep the light on with four bulbs?
      solutions:
        - |-
          Let's think step by step.
          1. Start from the time that one bulb gives.
          2. One bulb gives 16 hours, so four bulbs give <<4 * 16 = 64>> hours.
          3. [Final solution] Jake can keep the light on for 64 hours.
        - |-
          Let's think step by step.
          1. Start with the ratio of bulbs to the hours they give.
          2. Three bulbs go with 48 hours, so the hours are <<48 / 3 = 16>> times the number of bulbs.
          3. Next, use that ratio for four bulbs.
          4. <<4 * 16 = 64>>, so four bulbs give 64 hours.
          5. [Final solution] Jake can keep the light on for 64 hours.
  strategies:
    - id: times-3
      name: "1:3 (times 3)"
      description: Takes the given ratio of 1 fluid ounce to 3 square inches and multiplies by 3.
      student_share: 0.784
      examples:
        - >-
          The ratio of paint to area is 1:3, so each fluid ounce covers 3 square inches. Her body takes
          3 fluid ounces, and 3 * 3 = 9. The answer is 9 square inches.
        - >-
          Her arms show that one ounce does 3 square inches. The body takes triple the paint, so it has
          triple the area, 9 square inches.
      formulas: ["3 * 3"]
      cues: ["1 to 3", "1:3", "times the paint", "times as much paint"]
    - id: six-to-two
      name: "6:2"
      description: Works out the multiplier from the legs, 6 square inches to 2 fluid ounces, then applies it.
      student_share: 0.162
      examples:
        - >-
          Her legs give 6 / 2 = 3 square inches for each fluid ounce. For her body, 3 * 3 = 9.
          The answer is 9 square inches.
      formulas: ["(6 / 2) * 3"]
      cues: ["6 / 2", "6 over 2", "6 divided by 2", "6 to 2", "6:2"]
    - id: area-over-paint
      name: Surface area / paint = 3
      description: Names the unknown area and solves the equation in which area divided by paint equals 3.
      student_share: 0.054
      examples:
        - >-
          Call the area of her body x. Area divided by paint is always 3, so x / 3 = 3. That gives x = 9.
          The answer is 9 square inches.
      formulas: ["x / 3 = 3", "x/3 = 3/1", "x/3 = 6/2"]
      cues: ["area over the paint", "area divided by paint", "area / paint", "what number"]
    - id: paint-per-inch
      name: 1/3 fl oz per square inch
      description: Finds the paint that one square inch takes, and divides the body's paint by it.
      student_share: 0
      examples:
        - >-
          One square inch takes 1/3 of a fluid ounce. Her body takes 3 fluid ounces, so its area is
          3 / (1/3) = 9. The answer is 9 square inches.
      formulas: ["3 / (1/3)", "3 / (2/6)"]
      cues: ["per square inch", "each square inch", "every square inch", "1 square inch"]
    - id: increment
      name: Increment
      description: Adds the areas that 2 fluid ounces and 1 fluid ounce cover.
      student_share: 0
      examples:
        - >-
          3 fluid ounces is 2 fluid ounces and 1 more. The first two cover 6 square inches and the last covers
          3 square inches, so together they cover 6 + 3 = 9. The answer is 9 square inches.
      formulas: ["6 + 3"]
      cues: ["1 more ounce", "1 more fluid ounce", "legs and arms together", "legs plus"]

- id: "2.1"
  text: >-
    Emma is bringing food for a small party by the lake. She has just learned that 3 times as many people
    are coming camping as she expected. At first she needed 4 cups of juice and 8 cups of seltzer. Now she
    needs 12 cups of juice. How much seltzer does she need now?
  answer: "24"
  unit: cups
  topic: ratios
  students: 24
  related_examples: *unit-rate-given
  strategies:
    - id: times-3
      name: Times 3
      description: Multiplies the seltzer by 3 because 3 times as many people are coming.
      student_share: 0.542
      examples:
        - >-
          There are 3 times as many people, so she needs 3 times the seltzer: 8 * 3 = 24.
          The answer is 24 cups.
        - >-
          The party is three times bigger, so everything triples. Eight cups tripled is 24 cups of seltzer.
      formulas: ["8 * 3"]
      cues: ["times as many people", "times the people", "triple the people", "times more people"]
    - id: 12-over-4
      name: 12/4
      description: Gets the scale factor by dividing the new juice by the old, and applies it to the seltzer.
      student_share: 0.375
      examples:
        - >-
          The juice grew by a factor of 12 / 4 = 3. The seltzer grows by the same factor: 8 * 3 = 24.
          The answer is 24 cups.
        - >-
          The juice went from 4 cups to 12 cups, which is times 3, so do that to the seltzer and get 24
          cups.
      formulas: ["(12 / 4) * 8", "12/4 = x/8"]
      cues: ["12 / 4", "12 divided by 4", "4 to 12", "4 goes into 12", "4 times 3 is 12"]
    - id: 4-over-12
      name: 4/12
      description: Puts the old juice over the new juice, and gives the seltzer the same ratio.
      student_share: 0.083
      examples:
        - >-
          Old juice over new juice is 4/12. The seltzer must match, so 4/12 = 8/x. Then 4x = 96 and x = 24.
          The answer is 24 cups.
        - >-
          Four over twelve is one third, so eight has to be a third of the new seltzer. That makes it 24
          cups.
      formulas: ["4/12 = 8/x", "8 / (4/12)"]
      cues: ["4 over 12", "old over new", "old juice over"]
    - id: per-person
      name: Per person
      description: Finds the seltzer for one person in a group of unknown size, and multiplies by the new group.
      student_share: 0
      examples:
        - >-
          Say she expected n people. Then she planned 8/n cups of seltzer per person. With 3n people she needs
          (8/n) * 3n = 24. The answer is 24 cups.
        - >-
          Suppose 4 people were coming. Each gets 8 / 4 = 2 cups. Now there are 4 * 3 = 12 people, who need
          12 * 2 = 24 cups.
      formulas: ["(8/n) * 3n"]
      cues: ["per person", "each person", "each guest"]
    - id: seltzer-to-people
      name: "seltzer:people"
      description: Solves a proportion between seltzer and the number of people.
      student_share: 0
      examples:
        - >-
          Say she expected n people and now needs s cups of seltzer. The ratio of seltzer to people is fixed,
          so 8/n = s/(3n). Solving the proportion gives s = 24. The answer is 24 cups.
      formulas: ["8/n = x/(3n)", "n/8 = (3n)/x"]
      cues: ["seltzer to people"]
    - id: juice-to-seltzer
      name: "juice:seltzer"
      description: Keeps the ratio between juice and seltzer the same.
      student_share: 0
      examples:
        - >-
          The ratio of seltzer to juice does not change, so 8/4 = s/12. Then s = 2 * 12 = 24.
          The answer is 24 cups.
        - >-
          There is always twice as much seltzer as juice, so 12 cups of juice go with 12 * 2 = 24 cups of
          seltzer.
      formulas: ["4/8 = 12/x", "8/4 = x/12", "(8 / 4) * 12", "1/2 = 12/x", "12 / (4/8)"]
      cues: ["juice to seltzer", "seltzer to juice", "twice as much seltzer", "double the juice",
        "twice the juice", "per cup of juice"]
    - id: total-cups
      name: Total cups
      description: Triples the total of both drinks, then takes away the juice.
      student_share: 0
      examples:
        - >-
          The drinks first came to 4 + 8 = 12 cups. Tripled, they come to 12 * 3 = 36 cups. Without the juice
          that leaves 36 - 12 = 24. The answer is 24 cups.
      formulas: ["(4 + 8) * 3 - 12", "(4 + 8) * 3 * (2/3)"]
    - id: increment
      name: Increment
      description: Adds the original amounts again and again until the juice reaches 12 cups.
      student_share: 0
      examples:
        - >-
          Add one more batch at a time. Two batches have 4 + 4 = 8 cups of juice and 8 + 8 = 16 cups of seltzer.
          Three batches have 8 + 4 = 12 cups of juice and 16 + 8 = 24 cups of seltzer. The answer is 24 cups.
      formulas: ["8 + 8 + 8"]
      cues: ["another batch", "add another", "add a batch"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of seltzer against juice.
      student_share: 0
      examples:
        - >-
          Draw a graph with juice on the x-axis and seltzer on the y-axis. Plot (4, 8) and draw the line from
          the origin through it. The line passes through (12, 24). The answer is 24 cups.
      cues: ["axis", "plot", "graph"]

- id: "2.2"
  text: >-
    Emma is bringing food for a small party by the lake. She has just learned that 3 times as many people
    are coming camping as she expected. At first she needed 4 cups of juice and 15 hotdogs. Now she needs
    12 cups of juice. How many hotdogs does she need now?
  answer: "45"
  unit: hotdogs
  topic: ratios
  related_examples: *unit-rate-given
  strategies:
    - id: times-3
      name: Times 3
      description: Multiplies the hotdogs by 3 because 3 times as many people are coming.
      student_share: 1
      examples:
        - >-
          There are 3 times as many people, so she needs 3 times the hotdogs: 15 * 3 = 45.
          The answer is 45 hotdogs.
        - >-
          The juice does not matter. With triple the guests she needs triple the hotdogs, and fifteen
          tripled is 45.
      formulas: ["15 * 3"]
      cues: ["times as many people", "times the people", "triple the people", "times more people"]
    - id: 12-over-4
      name: 12/4
      description: Gets the scale factor by dividing the new juice by the old, and applies it to the hotdogs.
      student_share: 0
      examples:
        - >-
          The juice grew by a factor of 12 / 4 = 3. The hotdogs grow by the same factor: 15 * 3 = 45.
          The answer is 45 hotdogs.
      formulas: ["(12 / 4) * 15", "12/4 = x/15", "4/12 = 15/x"]
      cues: ["12 / 4", "12 divided by 4", "4 to 12", "4 goes into 12"]
    - id: per-person
      name: Per person
      description: Finds the hotdogs for one person in a group of unknown size, and multiplies by the new group.
      student_share: 0
      examples:
        - >-
          Say she expected n people. Then she planned 15/n hotdogs per person. With 3n people she needs
          (15/n) * 3n = 45. The answer is 45 hotdogs.
        - >-
          Suppose 3 people were coming. Each gets 15 / 3 = 5 hotdogs. Now there are 3 * 3 = 9 people, who
          need 9 * 5 = 45 hotdogs.
      formulas: ["(15/n) * 3n"]
      cues: ["per person", "each person", "each guest"]
    - id: hotdogs-to-people
      name: "hotdog:people"
      description: Solves a proportion between hotdogs and the number of people.
      student_share: 0
      examples:
        - >-
          Say she expected n people and now needs h hotdogs. The ratio of hotdogs to people is fixed, so
          15/n = h/(3n). Solving the proportion gives h = 45. The answer is 45 hotdogs.
      formulas: ["15/n = x/(3n)", "n/15 = (3n)/x"]
      cues: ["hotdogs to people"]
    - id: juice-to-hotdogs
      name: "juice:hotdog"
      description: Solves a proportion between hotdogs and cups of juice.
      student_share: 0
      examples:
        - >-
          The ratio of hotdogs to juice does not change, so 15/4 = h/12. Then 4h = 180 and h = 45.
          The answer is 45 hotdogs.
      formulas: ["15/4 = x/12", "4/15 = 12/x", "(15 * 12) / 4"]
      cues: ["hotdogs to juice", "juice to hotdogs"]
    - id: hotdogs-per-cup
      name: hotdogs per cup
      description: Finds the hotdogs that go with one cup of juice, and multiplies by 12 cups.
      student_share: 0
      examples:
        - >-
          She planned 15 / 4 = 3.75 hotdogs per cup of juice. For 12 cups that is 3.75 * 12 = 45.
          The answer is 45 hotdogs.
      formulas: ["(15 / 4) * 12"]
      cues: ["per cup", "each cup", "every cup"]
    - id: 15-plus-30
      name: 15 + 30
      description: Finds how many more hotdogs are needed, and adds them to the original 15.
      student_share: 0
      examples:
        - >-
          Tripling the group adds two more groups of the same size, who eat 15 * 2 = 30 extra hotdogs.
          In all she needs 15 + 30 = 45. The answer is 45 hotdogs.
      formulas: ["15 + 15 * 2", "15 + (3 - 1) * 15"]
      cues: ["30 more", "30 extra"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of hotdogs against the size of the group.
      student_share: 0
      examples:
        - >-
          Draw a graph with groups of people on the x-axis and hotdogs on the y-axis. Plot (1, 15) and draw the
          line from the origin through it. The line passes through (3, 45). The answer is 45 hotdogs.
      cues: ["axis", "plot", "graph"]

- id: "3"
  text: >-
    Emma can buy 15 hotdogs for $32.25. For her party she needs 45 hotdogs. How much money does she need
    for 45 hotdogs? Give the answer as a decimal.
  answer: "96.75"
  unit: dollars
  topic: ratios
  related_examples:
    - problem: >-
        Some friends pay $75.2 in all for 8 movie tickets. How much money do they need for 24 movie tickets?
        Give the answer as a decimal.
      solutions:
        - |-
          Let's think step by step.
          1. <<8 * 3 = 24>>, so they want three times as many tickets.
          2. Three times as many tickets cost three times as much.
          3. 8 tickets cost $75.2, so 24 tickets cost <<75.2 * 3 = 225.6>> dollars.
          4. [Final solution] They need $225.6.
        - |-
          Let's think step by step.
          1. Start with the price of one ticket.
          2. One ticket costs <<75.2 / 8 = 9.4>> dollars.
          3. Multiply that price by 24 tickets: <<9.4 * 24 = 225.6>>.
          4. [Final solution] They need $225.6.
    - problem: &reading >-
        John reads 3.2 pages of his book in 6.4 minutes. How long will he take to read 12.8 pages?
        Give the answer as a decimal.
      solutions:
        - &reading-by-scaling |-
          Let's think step by step.
          1. Look for the number that turns 3.2 pages into 12.8 pages.
          2. <<3.2 * 4 = 12.8>>, so the 6.4 minutes must be multiplied by 4 too.
          3. <<6.4 * 4 = 25.6>>
          4. [Final solution] John will take 25.6 minutes.
        - &reading-by-rate |-
          Let's think step by step.
          1. Start with how fast John reads.
          2. He takes <<6.4 / 3.2 = 2>> minutes per page.
          3. Multiply 12.8 pages by that rate: <<12.8 * 2 = 25.6>>.
          4. [Final solution] John will take 25.6 minutes.
  strategies:
    - id: 45-over-15
      name: 45/15
      description: Finds how many times 15 goes into 45, and scales the cost by that factor.
      student_share: 0.579
      examples:
        - >-
          She needs 45 / 15 = 3 times as many hotdogs, so she pays 32.25 * 3 = 96.75. The answer is $96.75.
        - >-
          Fifteen times 3 is 45, so she buys three packs and pays three times $32.25, which is $96.75.
      formulas: ["(45 / 15) * 32.25"]
      cues: ["3 times as many", "3 packs", "3 sets", "3 groups"]
    - id: unit-price
      name: Dollars per hot-dog
      description: Finds the price of one hotdog, and multiplies by 45.
      student_share: 0.421
      examples:
        - >-
          One hotdog costs 32.25 / 15 = 2.15 dollars, so 45 cost 2.15 * 45 = 96.75. The answer is $96.75.
      formulas: ["(32.25 / 15) * 45"]
      cues: ["per hotdog", "1 hotdog", "each hotdog", "unit price"]
    - id: proportion
      name: "hotdog:cost"
      description: Solves a proportion between hotdogs and cost.
      student_share: 0
      examples:
        - >-
          The ratio of hotdogs to cost is fixed, so 15/32.25 = 45/x. Then 15x = 1451.25 and x = 96.75.
          The answer is $96.75.
      formulas: ["15/32.25 = 45/x", "32.25/15 = x/45", "15/45 = 32.25/x", "45/15 = x/32.25",
        "(32.25 * 45) / 15"]
      cues: ["proportion"]
    - id: increment
      name: Increment by 15
      description: Adds the cost of 15 hotdogs at a time, as in a ratio table.
      student_share: 0
      examples:
        - >-
          Go up 15 hotdogs at a time. 30 hotdogs cost 32.25 + 32.25 = 64.50 dollars, and 45 hotdogs cost
          64.50 + 32.25 = 96.75 dollars. The answer is $96.75.
        - >-
          In a ratio table, 15 hotdogs cost $32.25, 30 cost $64.50 and 45 cost $96.75.
      formulas: ["32.25 + 32.25 + 32.25"]
      cues: ["30 hotdogs"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of cost against hotdogs.
      student_share: 0
      examples:
        - >-
          Draw a graph with hotdogs on the x-axis and dollars on the y-axis. Plot (15, 32.25) and draw the line
          from the origin through it. The line passes through (45, 96.75). The answer is $96.75.
      cues: ["axis", "plot", "graph"]

- id: "4.1"
  text: >-
    Emma uses up 1/20 of her battery in each 2/3 of an hour. How much of her battery does she use in
    1 hour? Give the answer as a fraction.
  answer: 3/40
  unit: battery
  topic: ratios
  students: 29
  related_examples: &fraction-rates
    - problem: >-
        Wyatt takes 1/3 of an hour to walk 13/12 miles. How many hours does he take to walk 1 mile?
        Give the answer as a fraction.
      solutions:
        - |-
          Let's think step by step.
          1. Start with the ratio of miles to hours.
          2. That ratio is fixed, so <<(13/12) / (1/3) = 1 / x>>.
          3. Solving gives <<x = 4/13>>.
          4. [Final solution] Wyatt takes 4/13 hours.
        - |-
          Let's think step by step.
          1. Look for the number that turns 13/12 miles into 1 mile.
          2. <<(13/12) * (12/13) = 1>>, so the 1/3 of an hour must be multiplied by 12/13 too.
          3. <<(1/3) * (12/13) = 4/13>>
          4. [Final solution] Wyatt takes 4/13 hours.
    - problem: >-
        In a quarter of an hour, Alex downloads 3/16 GB of data to a laptop. How many hours does 1 GB take?
        Give the answer as a fraction.
      solutions:
        - |-
          Let's think step by step.
          1. Start with the ratio of data to hours.
          2. That ratio is fixed, so <<(3/16) / (1/4) = 1 / x>>.
          3. Solving gives <<x = 4/3>>.
          4. [Final solution] The download takes 4/3 hours.
        - |-
          Let's think step by step.
          1. Look for the number that turns 3/16 GB into 1 GB.
          2. <<(3/16) * (16/3) = 1>>, so the 1/4 of an hour must be multiplied by 16/3 too.
          3. <<(1/4) * (16/3) = 4/3>>
          4. [Final solution] The download takes 4/3 hours.
  strategies:
    - id: battery-over-time
      name: "battery:time (divide 1/20 by 2/3)"
      description: Divides the battery used by the time taken, as a ratio or a unit rate.
      student_share: 0.517
      examples:
        - >-
          Divide the battery by the time to get the rate for one hour: (1/20) / (2/3) = 3/40.
          The answer is 3/40 of her battery.
        - >-
          Her rate is battery over time, (1/20) / (2/3). To divide by a fraction, multiply by its
          reciprocal: (1/20) * (3/2) = 3/40 of the battery per hour.
      formulas: ["(1/20) / (2/3)", "(1/20)/(2/3) = x/1"]
      cues: ["divided by 2/3", "by the time", "battery over time"]
    - id: cross-multiply
      name: Cross multiply
      description: Cross multiplies the two fractions, which comes to 1/20 times 3/2, with no division first.
      student_share: 0.172
      examples:
        - >-
          Cross multiply 1/20 and 2/3, which gives (1/20) * (3/2) = 3/40. The answer is 3/40 of her battery.
      formulas: ["(1 * 3) / (20 * 2)"]
      cues: ["cross multiply", "crosswise", "diagonal", "multiply across"]
    - id: reciprocal
      name: Reciprocal of 2/3
      description: Scales 2/3 of an hour up to 1 hour by its reciprocal, and scales the battery alike.
      student_share: 0.103
      examples:
        - >-
          The reciprocal of 2/3 turns the time into one hour: (2/3) * (3/2) = 1. Scale the battery the same way:
          (1/20) * (3/2) = 3/40. The answer is 3/40 of her battery.
        - >-
          An hour holds 1 / (2/3) = 3/2 of those periods, so it uses (3/2) * (1/20) = 3/40 of the battery.
      formulas: ["(1 / (2/3)) * (1/20)", "(2/3) * x = 1, x = 3/2, (3/2) * (1/20)"]
      cues: ["reciprocal of 2/3", "3/2 times as long", "into 1 hour", "1 whole hour", "intervals"]
    - id: halve-then-triple
      name: Divide by 2 and multiply by 3
      description: Halves to get the battery for 1/3 of an hour, then triples.
      student_share: 0.103
      examples:
        - >-
          In 1/3 of an hour she uses half as much: (1/20) / 2 = 1/40. An hour is three of those, so
          (1/40) * 3 = 3/40. The answer is 3/40 of her battery.
      formulas: ["((1/20) / 2) * 3"]
      cues: ["1/3 of an hour", "1/3 hour"]
    - id: minutes
      name: Convert to minutes
      description: Turns the hours into minutes, so that the times are whole numbers.
      student_share: 0.035
      examples:
        - >-
          2/3 of an hour is 40 minutes. Each minute uses (1/20) / 40 = 1/800 of the battery, so 60 minutes use
          (1/800) * 60 = 3/40. The answer is 3/40 of her battery.
      formulas: ["((1/20) / 40) * 60", "(60 / 40) * (1/20)", "(1/20)/40 = x/60"]
      cues: ["60 / 40", "per minute", "1 minute"]
    - id: two-hours
      name: Find battery for two hours
      description: Triples to get the battery for 2 hours, then halves.
      student_share: 0.035
      examples:
        - >-
          Three stretches of 2/3 of an hour make 2 hours, and use (1/20) * 3 = 3/20. One hour uses half of that:
          (3/20) / 2 = 3/40. The answer is 3/40 of her battery.
      formulas: ["((1/20) * 3) / 2"]
      cues: ["2 hours", "2 full hours"]
    - id: common-multiple
      name: Find common multiple
      description: Clears both fractions with the common multiple 60, then compares whole numbers.
      student_share: 0.035
      examples:
        - >-
          The least common multiple of 20 and 3 is 60. Then (1/20) * 60 = 3 and (2/3) * 60 = 40, so she uses
          3 batteries in 40 hours. One hour takes 3/40. The answer is 3/40 of her battery.
        - >-
          Write both over 60. The battery is 3/60 and the time is 40/60, so the ratio is 3 to 40 and one
          hour uses 3/40.
      formulas: ["((1/20) * 60) / ((2/3) * 60)"]
      cues: ["common multiple", "common denominator", "LCM", "LCD"]
    - id: percent
      name: Convert battery usage to percentage
      description: Works with the battery as a percentage.
      student_share: 0
      examples:
        - >-
          1/20 of the battery is 5%. In one hour she uses 5 / (2/3) = 7.5 percent, and 7.5/100 = 3/40.
          The answer is 3/40 of her battery.
        - >-
          As a percent, 1/20 = 5%. An hour is 1.5 times as long, so it uses 5% * 1.5 = 7.5%, which is 3/40.
      cues: ["percent", "percentage"]
    - id: solve-for-rate
      name: Answer * 2/3 = 1/20
      description: Names the hourly rate and solves the equation in which it times 2/3 equals 1/20.
      student_share: 0
      examples:
        - >-
          Call the hourly use r. Then r * (2/3) = 1/20, so r = (1/20) * (3/2) = 3/40.
          The answer is 3/40 of her battery.
      formulas: ["x * (2/3) = 1/20"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of battery used against time.
      student_share: 0
      examples:
        - >-
          Draw a graph with hours on the x-axis and battery used on the y-axis. Plot (2/3, 1/20) and draw the
          line from the origin through it. The line passes through (1, 3/40). The answer is 3/40 of her battery.
      cues: ["axis", "plot", "graph"]

- id: "4.2"
  text: >-
    Emma uses up 1/20 of her battery in each 2/3 of an hour, so she uses 3/40 of her battery each hour.
    How much of her battery does she use in three hours? Give the answer as a fraction.
  answer: 9/40
  unit: battery
  topic: ratios
  students: 37
  related_examples: *unit-rate-given
  strategies:
    - id: times-3
      name: Times 3
      description: Multiplies the given hourly rate by 3 hours.
      student_share: 0.973
      examples:
        - >-
          She uses 3/40 each hour, so three hours use (3/40) * 3 = 9/40. The answer is 9/40 of her battery.
      formulas: ["(3/40) * 3"]
      cues: ["times 3", "by 3"]
    - id: cross-multiply
      name: Cross multiply
      description: Sets 3/40 equal to the unknown over 3, and cross multiplies.
      student_share: 0.027
      examples:
        - >-
          Write 3/40 = x/3 and cross multiply. Then 40x = 9, so x = 9/40. The answer is 9/40 of her battery.
      formulas: ["3/40 = x/3"]
      cues: ["cross multiply", "cross multiplication", "cross products"]
    - id: additive
      name: Additive
      description: Adds the hourly use once for each hour.
      student_share: 0
      examples:
        - >-
          Add up the three hours: 3/40 + 3/40 + 3/40 = 9/40. The answer is 9/40 of her battery.
        - >-
          After one hour 3/40 is gone, after two hours 6/40, and after the third hour 9/40.
      formulas: ["3/40 + 3/40 + 3/40"]
    - id: minutes
      name: Convert to minute
      description: Works in minutes instead of hours.
      student_share: 0
      examples:
        - >-
          Three hours is 3 * 60 = 180 minutes. Each minute uses (3/40) / 60 = 1/800 of the battery, so she uses
          180 * (1/800) = 9/40. The answer is 9/40 of her battery.
      formulas: ["(180 / 40) * (1/20)", "((1/20) / 40) * 180"]
      cues: ["180 minutes"]
    - id: decimal
      name: Convert to decimal
      description: Works with the hourly rate as a decimal.
      student_share: 0
      examples:
        - >-
          As a decimal, 3/40 = 0.075. Three hours use 0.075 * 3 = 0.225, and 0.225 = 9/40.
          The answer is 9/40 of her battery.
      formulas: ["0.075 * 3"]
      cues: ["decimal"]
    - id: percent
      name: Convert to percent
      description: Works with the hourly rate as a percentage.
      student_share: 0
      examples:
        - >-
          Each hour takes 7.5% of the battery. Three hours take 7.5% * 3 = 22.5%, and 22.5/100 = 9/40.
          The answer is 9/40 of her battery.
      formulas: ["7.5% * 3"]
      cues: ["percent", "percentage"]
    - id: proportion
      name: "battery:time"
      description: Solves a proportion between battery and time, with 3/40 for 1 hour on one side.
      student_share: 0
      examples:
        - >-
          The ratio of battery to time is fixed, so (3/40) / 1 = x / 3. Solving the proportion gives x = 9/40.
          The answer is 9/40 of her battery.
      formulas: ["(3/40)/1 = x/3", "1/(3/40) = 3/x", "(1/20)/(2/3) = x/3"]
      cues: ["proportion", "same ratio"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of battery used against time.
      student_share: 0
      examples:
        - >-
          Draw a graph with hours on the x-axis and battery used on the y-axis. Plot (1, 3/40) and draw the line
          from the origin through it. The line passes through (3, 9/40). The answer is 9/40 of her battery.
      cues: ["axis", "plot", "graph"]

- id: "5"
  text: >-
    Emma uses up 2/15 of a battery in half an hour. How many hours will 1 battery last? Give the answer as
    a fraction.
  answer: 15/4
  unit: hours
  topic: ratios
  students: 25
  related_examples: *fraction-rates
  strategies:
    - id: proportion
      name: "battery:time"
      description: Solves a proportion between battery and time.
      student_share: 0.279
      examples:
        - >-
          The ratio of battery to time is fixed, so (2/15) / (1/2) = 1 / x. Solving the proportion gives
          x = 15/4. The answer is 15/4 hours.
      formulas: ["(2/15)/(1/2) = 1/x", "(1/2)/(2/15) = x/1"]
      cues: ["proportion", "is to"]
    - id: scale-to-one
      name: 2/15 * ? = 1
      description: Finds the factor that turns 2/15 into a whole battery, and scales the time by it.
      student_share: 0.24
      examples:
        - >-
          To reach a whole battery, multiply by 15/2, because (2/15) * (15/2) = 1. Do the same to the time:
          (1/2) * (15/2) = 15/4. The answer is 15/4 hours.
        - >-
          What times 2/15 makes one whole battery? 15/2 does, so the half hour is multiplied by 15/2 too,
          and that is 15/4 hours.
      cues: ["same thing", "do the same", "same factor", "to get 1", "as well"]
    - id: time-over-battery
      name: Time/battery
      description: Divides the time by the battery used, to get hours per battery.
      student_share: 0.16
      examples:
        - >-
          Hours per battery is time divided by battery: (1/2) / (2/15) = 15/4. The answer is 15/4 hours.
        - >-
          Put the time on top: (1/2) / (2/15). Flip the second fraction and multiply, (1/2) * (15/2) = 15/4
          hours.
      formulas: ["(1/2) / (2/15)"]
      cues: ["time divided by", "divide the time", "hours per battery", "time over battery"]
    - id: cross-multiply
      name: Cross multiply
      description: Goes straight to 1/2 times 15/2, usually with little explanation.
      student_share: 0.16
      examples:
        - >-
          Cross multiply the two fractions: (1/2) * (15/2) = 15/4. The answer is 15/4 hours.
      formulas: ["(1 * 15) / (2 * 2)"]
      cues: ["cross multiply", "crosswise", "diagonal", "multiply across"]
    - id: seven-and-a-bit
      name: 2/15 * 7 + 1/15 = 1
      description: Builds a whole battery from seven half hours and the 1/15 that is left.
      student_share: 0.079
      examples:
        - >-
          Seven half hours use (2/15) * 7 = 14/15 of the battery. The last 1/15 lasts 1/4 of an hour. The time
          is (1/2) * 7 + 1/4 = 15/4. The answer is 15/4 hours.
      formulas: ["7 * (1/2) + 1/4"]
      cues: ["7 times", "left over"]
    - id: reciprocal-of-rate
      name: Reciprocal of battery per hour
      description: Finds the battery used in one hour, and inverts that rate.
      student_share: 0.04
      examples:
        - >-
          In one hour she uses (2/15) * 2 = 4/15 of a battery. Hours per battery is the reciprocal:
          1 / (4/15) = 15/4. The answer is 15/4 hours.
      formulas: ["1 / ((2/15) * 2)", "1 / ((2/15) / (1/2))", "(4/15) * x = 1"]
      cues: ["battery per hour"]
    - id: decimal
      name: Decimal
      description: Works with the battery used as a decimal.
      student_share: 0.04
      examples:
        - >-
          As a decimal, 2/15 is about 0.1333, and half an hour is 0.5 hours. A battery lasts
          0.5 / 0.1333 ≈ 3.75 hours, and 3.75 = 15/4. The answer is 15/4 hours.
        - >-
          In decimals she uses 0.133 * 2 = 0.267 of a battery each hour, so one lasts 1 / 0.267 ≈ 3.75
          hours, or 15/4 hours.
      cues: ["decimal", "calculator"]
    - id: one-fifteenth
      name: 1/15 lasts 1/4 hour
      description: Finds how long 1/15 of a battery lasts, and multiplies by 15.
      student_share: 0
      examples:
        - >-
          1/15 of a battery lasts half as long: (1/2) / 2 = 1/4 of an hour. A whole battery is 15 of those, so
          (1/4) * 15 = 15/4. The answer is 15/4 hours.
      formulas: ["((1/2) / 2) * 15"]
    - id: half-hours
      name: 15/2 half hours
      description: Counts the half hours in one battery, then turns them into hours.
      student_share: 0
      examples:
        - >-
          One battery lasts 1 / (2/15) = 15/2 half hours. Two half hours make an hour, so (15/2) / 2 = 15/4.
          The answer is 15/4 hours.
        - >-
          A battery holds 1 / (2/15) = 15/2 intervals. Each interval is half an hour, so it lasts (15/2) *
          (1/2) = 15/4 hours.
        - >-
          Let n be the number of half-hour intervals in a battery. Then (2/15) * n = 1, so n = 15/2 intervals,
          and (15/2) * (1/2) = 15/4 hours.
      formulas: ["(1 / (2/15)) / 2"]
      cues: ["how many half hours", "half-hour intervals", "half-hour periods", "half-hour blocks"]
    - id: deplete-remaining
      name: Deplete remaining
      description: Finds how long the remaining 13/15 lasts, and adds the first half hour.
      student_share: 0
      examples:
        - >-
          The first half hour leaves 1 - 2/15 = 13/15. She uses (2/15) * 2 = 4/15 each hour, so the rest lasts
          (13/15) / (4/15) = 13/4 hours. In all that is 1/2 + 13/4 = 15/4. The answer is 15/4 hours.
      formulas: ["((1 - 2/15) / (2/15)) * (1/2) + 1/2"]
    - id: per-minute
      name: Per minute
      description: Finds the battery used in one minute, and from it the minutes in one battery.
      student_share: 0
      examples:
        - >-
          Half an hour is 30 minutes, so each minute uses (2/15) / 30 = 1/225 of a battery. A battery lasts
          225 minutes, and 225 / 60 = 15/4. The answer is 15/4 hours.
      formulas: ["(1 / ((2/15) / 30)) / 60", "((30 / 2) * 15) / 60"]
      cues: ["225 minutes"]
    - id: table
      name: Table
      description: Lists the battery used half hour by half hour until it runs out.
      student_share: 0
      examples:
        - |-
          Make a table of hours and battery used.
          | Hours | 0.5 | 1 | 1.5 | 2 | 2.5 | 3 | 3.5 |
          | Used | 2/15 | 4/15 | 6/15 | 8/15 | 10/15 | 12/15 | 14/15 |
          The last 1/15 takes 0.25 hours, and 3.5 + 0.25 = 3.75. The answer is 15/4 hours.
      cues: ["table"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of battery used, or left, against time.
      student_share: 0
      examples:
        - >-
          Draw a graph with hours on the x-axis and battery used on the y-axis. Plot (1/2, 2/15) and draw the
          line from the origin through it. The line passes through (15/4, 1). The answer is 15/4 hours.
        - >-
          Graph the charge that is left. The line starts at (0, 1), passes through (1/2, 13/15) and meets
          the time axis at 15/4 hours.
      cues: ["axis", "plot", "graph"]

- id: "6"
  text: >-
    Emma wants enough batteries for her whole trip. One battery lasts 3 and 3/4 hours. She will be away for
    2 and 3/4 days. How many batteries should she buy at the store? Round the answer up.
  answer: "18"
  unit: batteries
  topic: ratios
  related_examples:
    - problem: >-
        Liam wants enough bottles of water for his whole hike. One bottle lasts 4 and 1/2 hours. He will hike
        for 4 and 1/4 days. How many bottles should he take? Round the answer up.
      solutions:
        - |-
          Let's think step by step.
          1. Start by turning 4 and 1/4 days into hours.
          2. The hike lasts <<4 * 24 + 6 = 102>> hours.
          3. Next, divide by the time that one bottle lasts.
          4. He needs <<102 / (4 + 1/2) = 68/3>> bottles, or about 22.67.
          5. [Final solution] Liam should take 23 bottles.
        - |-
          Let's think step by step.
          1. Start by turning 4 and 1/2 hours into days.
          2. A day has 24 hours, so one bottle lasts <<(4 + 1/2) / 24 = 3/16>> days.
          3. Next, see how many times 3/16 days goes into 4 and 1/4 days.
          4. He needs <<(4 + 1/4) / (3/16) = 68/3>> bottles, or about 22.67.
          5. [Final solution] Liam should take 23 bottles.
    - problem: >-
        Sophia wants enough snacks for the whole drive on her road trip. One bag of snacks lasts 40 and 2/3
        minutes. She will drive for 4 and 1/2 hours. How many bags should she pack? Round the answer up.
      solutions:
        - |-
          Let's think step by step.
          1. Start by turning 4 and 1/2 hours into minutes.
          2. The drive lasts <<4 * 60 + 30 = 270>> minutes.
          3. Divide by the time that one bag lasts: <<270 / (40 + 2/3) = 405/61>> bags, or about 6.64.
          4. [Final solution] Sophia should pack 7 bags.
        - |-
          Let's think step by step.
          1. Start by turning 40 and 2/3 minutes into hours.
          2. An hour has 60 minutes, so one bag lasts <<(40 + 2/3) / 60 = 61/90>> hours.
          3. Next, see how many times 61/90 hours goes into 4 and 1/2 hours.
          4. She needs <<(4 + 1/2) / (61/90) = 405/61>> bags, or about 6.64.
          5. [Final solution] Sophia should pack 7 bags.
  strategies:
    - id: hours-then-divide
      name: Days to hours → divide it by 3 3/4
      description: Turns the trip into hours, and divides by the life of one battery.
      student_share: 1
      examples:
        - >-
          The trip lasts 2.75 * 24 = 66 hours. That takes 66 / 3.75 = 17.6 batteries, which rounds up to 18.
          The answer is 18 batteries.
        - >-
          The trip is 2 3/4 = 11/4 days, or (11/4) * 24 = 66 hours. A battery lasts 15/4 hours, and 66 /
          (15/4) = 66 * (4/15) = 17.6. She buys 18 batteries.
      formulas: ["(2.75 * 24) / 3.75", "(2 * 24 + 0.75 * 24) / 3.75"]
    - id: hours-to-days
      name: Hours to days
      description: Turns the life of one battery into days, and divides the trip by it.
      student_share: 0
      examples:
        - >-
          One battery lasts 3.75 / 24 = 0.15625 days. The trip takes 2.75 / 0.15625 = 17.6 batteries, which
          rounds up to 18. The answer is 18 batteries.
      formulas: ["2.75 / (3.75 / 24)"]
      cues: ["in days"]
    - id: increment
      name: Multiply 3.75 by increments
      description: Tries more and more batteries until their hours cover the trip.
      student_share: 0
      examples:
        - >-
          The trip lasts 2.75 * 24 = 66 hours. Count up: 3.75 * 16 = 60 and 3.75 * 17 = 63.75 fall short, but
          3.75 * 18 = 67.5 is enough. The answer is 18 batteries.
        - >-
          She needs 66 hours. Ten batteries give 37.5 hours, 15 give 56.25, 17 give only 63.75, and 18 give
          67.5. She needs 18 batteries.
      cues: ["not enough", "keep adding"]
    - id: proportion
      name: "Days to hours → battery:time"
      description: Turns the trip into hours, and solves a proportion between batteries and time.
      student_share: 0
      examples:
        - >-
          The trip lasts 2.75 * 24 = 66 hours. The ratio of batteries to hours is fixed, so 1/3.75 = x/66 and
          x = 17.6, which rounds up to 18. The answer is 18 batteries.
      formulas: ["1/3.75 = x/66", "3.75/1 = 66/x"]
      cues: ["proportion"]
    - id: equation
      name: Days to hours → 3.75 * (num battery) = 66 hours
      description: Turns the trip into hours, and solves the equation in which 3.75 times the unknown equals 66.
      student_share: 0
      examples:
        - >-
          The trip lasts 2.75 * 24 = 66 hours. Call the number of batteries n. Then 3.75n = 66, so n = 17.6,
          which rounds up to 18. The answer is 18 batteries.
      formulas: ["3.75 * x = 66"]
    - id: minutes
      name: Convert to minute
      description: Turns both times into minutes before dividing.
      student_share: 0
      examples:
        - >-
          The trip lasts 2.75 * 24 * 60 = 3960 minutes and a battery lasts 3.75 * 60 = 225 minutes. Then
          3960 / 225 = 17.6, which rounds up to 18. The answer is 18 batteries.
      formulas: ["(2.75 * 1440) / (3.75 * 60)"]
    - id: batteries-per-day
      name: Battery/day
      description: Finds the batteries used in one day, and multiplies by the days.
      student_share: 0
      examples:
        - >-
          One day takes 24 / 3.75 = 6.4 batteries. The trip takes 6.4 * 2.75 = 17.6, which rounds up to 18.
          The answer is 18 batteries.
      formulas: ["(24 / 3.75) * 2.75"]
      cues: ["batteries per day", "batteries a day"]
    - id: split-48-18
      name: 48+18 hours
      description: Treats the two whole days and the remaining 18 hours separately, then adds.
      student_share: 0
      examples:
        - >-
          Two days are 48 hours and take 48 / 3.75 = 12.8 batteries. The other 3/4 of a day is 18 hours and
          takes 18 / 3.75 = 4.8. Together, 12.8 + 4.8 = 17.6, which rounds up to 18. The answer is 18 batteries.
      formulas: ["48 / 3.75 + 18 / 3.75"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of batteries against hours.
      student_share: 0
      examples:
        - >-
          The trip lasts 2.75 * 24 = 66 hours. Draw a graph with hours on the x-axis and batteries on the y-axis.
          Plot (3.75, 1) and draw the line from the origin through it. It passes through (66, 17.6), so round up.
          The answer is 18 batteries.
      cues: ["axis", "plot", "graph"]

- id: "7.1"
  text: >-
    Emma is making punch for the camping trip. She needs 3.6 minutes to make 1.2 cups of punch. She guesses
    that about 3 and a half cups might be enough. How long will she take to make 3.6 cups of punch? Give the
    answer as a decimal.
  answer: "10.8"
  unit: minutes
  topic: ratios
  students: 21
  related_examples: &decimal-rates
    - problem: *reading
      solutions: [*reading-by-rate, *reading-by-scaling]
    - problem: >-
        Sarah is getting ready for a road trip. She drives 120 miles in 2.5 hours. How long will she take to
        drive the 240 miles to her destination? Give the answer as a decimal.
      solutions:
        - |-
          Let's think step by step.
          1. Start with how fast Sarah drives.
          2. She goes <<120 / 2.5 = 48>> miles per hour.
          3. Divide 240 miles by that speed: <<240 / 48 = 5.0>>.
          4. [Final solution] Sarah will take 5 hours.
        - |-
          Let's think step by step.
          1. Look for the number that turns 120 miles into 240 miles.
          2. <<120 * 2 = 240>>, so the 2.5 hours must be multiplied by 2 too.
          3. <<2.5 * 2 = 5>>
          4. [Final solution] Sarah will take 5 hours.
  strategies:
    - id: punch-to-time
      name: "punch:time"
      description: Uses the ratio of punch to time, in which the minutes are 3 times the cups.
      student_share: 0.476
      examples:
        - >-
          Look at the ratio of punch to time: 1.2 cups * 3 = 3.6 minutes, so the minutes are 3 times the cups.
          Then 3.6 cups * 3 = 10.8 minutes. The answer is 10.8 minutes.
        - >-
          To get from the cups to the minutes you always multiply by three, as 1.2 turns into 3.6. So 3.6
          cups times three is 10.8 minutes.
        - >-
          The ratio of cups to minutes is fixed, so 1.2 cups / 3.6 minutes = 3.6 cups / x minutes. Solving
          the proportion gives x = 10.8 minutes.
      cues: ["punch to time", "cups to minutes", "cups to the minutes", "times the cups", "triple the cups",
        "times the number of cups", "cups times 3", "always"]
    - id: minutes-per-cup
      name: Minutes per cup
      description: Divides to find the minutes for one cup, and multiplies by 3.6 cups.
      student_share: 0.286
      examples:
        - >-
          The unit rate is 3.6 minutes / 1.2 cups = 3 minutes per cup. For 3.6 cups she needs 3 * 3.6 = 10.8.
          The answer is 10.8 minutes.
        - >-
          First find how long one cup takes. 3.6 / 1.2 = 3, so each cup takes three minutes, and 3.6 cups
          take 10.8 minutes.
      cues: ["minutes per cup", "minutes a cup", "minutes / cup", "1 cup", "each cup", "per cup",
        "unit rate"]
    - id: ratio-of-cups
      name: Ratios between cups
      description: Finds how many times more punch she makes, and scales the time by that factor.
      student_share: 0.238
      examples:
        - >-
          She makes 3.6 cups / 1.2 cups = 3 times as much punch, so it takes 3 times as long:
          3.6 minutes * 3 = 10.8 minutes. The answer is 10.8 minutes.
        - >-
          Going from 1.2 cups to 3.6 cups triples the punch, so it is three batches. Triple the time too: 3
          * 3.6 minutes = 10.8 minutes.
      cues: ["times as much", "times as long", "times as many", "batches", "triple the time",
        "triple the punch", "times the punch", "times the time", "minutes * 3", "minutes times 3",
        "3 * 3.6 minutes", "scale factor", "1.2 goes into 3.6", "minutes by 3"]
    - id: cups-per-minute
      name: Cups per minute
      description: Finds the cups made in one minute, and divides 3.6 cups by that rate.
      student_share: 0
      examples:
        - >-
          She makes 1.2 / 3.6 = 1/3 of a cup per minute. For 3.6 cups she needs 3.6 / (1/3) = 10.8.
          The answer is 10.8 minutes.
      formulas: ["3.6 / (1.2 / 3.6)"]
      cues: ["per minute", "each minute"]
    - id: seconds
      name: Convert to seconds
      description: Works in seconds instead of minutes.
      student_share: 0
      examples:
        - >-
          She takes 3.6 * 60 = 216 seconds for 1.2 cups, or 216 / 1.2 = 180 seconds per cup. For 3.6 cups that is
          180 * 3.6 = 648 seconds, and 648 / 60 = 10.8. The answer is 10.8 minutes.
      cues: ["seconds"]
    - id: cross-multiply
      name: Cross multiply
      description: Multiplies 3.6 by 3.6 and then divides by 1.2, as in cross multiplying a proportion.
      student_share: 0
      examples:
        - >-
          Cross multiply the minutes by the new cups, 3.6 * 3.6 = 12.96, and divide by the old cups:
          12.96 / 1.2 = 10.8. The answer is 10.8 minutes.
        - >-
          Write 3.6/1.2 = x/3.6 and cross multiply. Then 1.2x = 12.96, so x = 10.8 minutes.
      formulas: ["(3.6 * 3.6) / 1.2"]
      cues: ["cross multiply", "diagonal"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of minutes against cups.
      student_share: 0
      examples:
        - >-
          Draw a graph with cups on the x-axis and minutes on the y-axis. Plot (1.2, 3.6) and draw the line from
          the origin through it. The line passes through (3.6, 10.8). The answer is 10.8 minutes.
      cues: ["axis", "plot", "graph"]

- id: "7.2"
  text: >-
    Emma is making punch for the camping trip. She needs 3.6 minutes to make 1.2 cups of punch, so she needs
    3 minutes to make 1 cup. How long will she take to make 8 cups of punch? Give the answer as a decimal.
  answer: "24"
  unit: minutes
  topic: ratios
  related_examples: *unit-rate-given
  strategies:
    - id: minutes-per-cup
      name: Minutes per cup
      description: Multiplies the given 3 minutes per cup by 8 cups.
      student_share: 0.941
      examples:
        - >-
          Each cup takes 3 minutes, so 8 cups take 8 * 3 = 24. The answer is 24 minutes.
        - >-
          It is three minutes per cup, so multiply by the eight cups to get 24 minutes.
      formulas: ["8 * 3"]
      cues: ["already know"]
    - id: scale-3.6-to-8
      name: "3.6:8"
      description: Finds how many times 3.6 cups goes into 8 cups, and scales the time for 3.6 cups by it.
      student_share: 0.059
      examples:
        - >-
          3.6 cups take 3.6 * 3 = 10.8 minutes. 8 cups is 8 / 3.6 = 20/9 times as much punch, so it takes
          10.8 * (20/9) = 24. The answer is 24 minutes.
      formulas: ["(8 / 3.6) * 10.8", "3.6/10.8 = 8/x"]
    - id: recompute-rate
      name: Calculate unit rate again
      description: Works out the minutes per cup again from 3.6 and 1.2, then multiplies by 8.
      student_share: 0
      examples:
        - >-
          One cup takes 3.6 / 1.2 = 3 minutes, so 8 cups take 3 * 8 = 24. The answer is 24 minutes.
      formulas: ["(3.6 / 1.2) * 8"]
      cues: ["3.6 / 1.2", "3.6 divided by 1.2"]
    - id: scale-1.2-to-8
      name: "1.2:8"
      description: Finds how many times 1.2 cups goes into 8 cups, and scales 3.6 minutes by it.
      student_share: 0
      examples:
        - >-
          8 cups is 8 / 1.2 = 20/3 batches of 1.2 cups. Each batch takes 3.6 minutes, so (20/3) * 3.6 = 24.
          The answer is 24 minutes.
      formulas: ["(8 / 1.2) * 3.6"]
    - id: proportion-original
      name: "Cups:time (1.2:3.6)"
      description: Solves a proportion between cups and time that starts from 1.2 cups in 3.6 minutes.
      student_share: 0
      examples:
        - >-
          The ratio of cups to minutes is fixed, so 1.2/3.6 = 8/x. Then 1.2x = 28.8 and x = 24.
          The answer is 24 minutes.
      formulas: ["1.2/3.6 = 8/x", "3.6/1.2 = x/8", "1.2/8 = 3.6/x"]
    - id: cups-per-minute
      name: Cups per minute
      description: Divides 8 cups by the cups made in one minute.
      student_share: 0
      examples:
        - >-
          She makes 1/3 of a cup per minute, so 8 cups take 8 / (1/3) = 24. The answer is 24 minutes.
      formulas: ["8 / (1/3)", "8 / (1.2 / 3.6)"]
      cues: ["per minute", "each minute"]
    - id: proportion-unit
      name: "Cups:time (unit rate)"
      description: Solves a proportion between cups and time that starts from 1 cup in 3 minutes.
      student_share: 0
      examples:
        - >-
          The ratio of cups to minutes is fixed, so 1/3 = 8/x. Solving the proportion gives x = 24.
          The answer is 24 minutes.
      formulas: ["1/3 = 8/x", "3/1 = x/8"]
    - id: additive
      name: Additive
      description: Adds 3 minutes for each further cup.
      student_share: 0
      examples:
        - >-
          Add 3 minutes for each of the 8 cups: 3 + 3 + 3 + 3 + 3 + 3 + 3 + 3 = 24. The answer is 24 minutes.
        - >-
          Count on by threes, once for each cup: 3, 6, 9, 12, 15, 18, 21, 24. It takes 24 minutes.
      cues: ["keep adding"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of minutes against cups.
      student_share: 0
      examples:
        - >-
          Draw a graph with cups on the x-axis and minutes on the y-axis. Plot (1, 3) and draw the line from the
          origin through it. The line passes through (8, 24). The answer is 24 minutes.
      cues: ["axis", "plot", "graph"]

- id: "8.1"
  text: >-
    Emma has to buy the waterproof paint at the store. The store is far from where she lives, so she will go
    by bike. She can bike 25 miles in 2.5 hours. How long will she take to bike 30 miles? Give the answer as
    a decimal.
  answer: "3"
  unit: hours
  topic: ratios
  students: 36
  related_examples: *decimal-rates
  strategies:
    - id: mph
      name: Get mph
      description: Finds the speed in miles per hour, and divides 30 miles by it.
      student_share: 0.639
      examples:
        - >-
          Her speed is 25 / 2.5 = 10 miles per hour, so 30 miles take 30 / 10 = 3. The answer is 3 hours.
      formulas: ["30 / (25 / 2.5)"]
      cues: ["miles per hour", "mph", "speed", "miles an hour"]
    - id: hours-per-mile
      name: Hrs/mile
      description: Finds the hours for one mile, and multiplies by 30 miles.
      student_share: 0.277
      examples:
        - >-
          One mile takes 2.5 / 25 = 0.1 hours, so 30 miles take 0.1 * 30 = 3. The answer is 3 hours.
      formulas: ["(2.5 / 25) * 30"]
      cues: ["per mile", "each mile", "1 mile"]
    - id: proportion
      name: "Time:distance"
      description: Keeps the ratio between time and distance, in which the miles are 10 times the hours.
      student_share: 0.083
      examples:
        - >-
          The ratio of time to distance is fixed, so 2.5/25 = x/30. Then 25x = 75 and x = 3.
          The answer is 3 hours.
        - >-
          The miles are always 10 times the hours, as 2.5 times 10 is 25. The number that makes 30 when
          multiplied by 10 is 3, so it takes 3 hours.
      formulas: ["2.5/25 = x/30", "25/2.5 = 30/x", "25/30 = 2.5/x", "(2.5 * 30) / 25"]
      cues: ["proportion", "10 times the", "times 10"]
    - id: miles-per-minute
      name: Miles per minute
      description: Works with the speed in miles per minute.
      student_share: 0
      examples:
        - >-
          She rides for 2.5 * 60 = 150 minutes, at 25 / 150 = 1/6 of a mile per minute. 30 miles take
          30 / (1/6) = 180 minutes, and 180 / 60 = 3. The answer is 3 hours.
      formulas: ["(30 / (25 / 150)) / 60"]
      cues: ["per minute"]
    - id: add-20-percent
      name: 2.5 + 0.5 = 3
      description: Finds the time for the extra fifth of the distance, and adds it to 2.5 hours.
      student_share: 0
      examples:
        - >-
          The trip is 20% longer than 25 miles, so it takes 0.2 * 2.5 = 0.5 hours more. Then 2.5 + 0.5 = 3.
          The answer is 3 hours.
      formulas: ["2.5 + 2.5 / 5", "2.5 + ((30 - 25) / 25) * 2.5", "2.5 + (30 - 25) / 10"]
      cues: ["5 more miles", "5 extra miles"]
    - id: ratio-of-distances
      name: Ratio between distance
      description: Finds how many times longer the ride is, and scales the time by that factor.
      student_share: 0
      examples:
        - >-
          The ride is 30 / 25 = 1.2 times as far, so it takes 2.5 * 1.2 = 3. The answer is 3 hours.
      formulas: ["(30 / 25) * 2.5"]
      cues: ["times as far", "times as long"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of distance against time.
      student_share: 0
      examples:
        - >-
          Draw a graph with hours on the x-axis and miles on the y-axis. Plot (2.5, 25) and draw the line from
          the origin through it. The line passes through (3, 30). The answer is 3 hours.
      cues: ["axis", "plot", "graph"]

- id: "8.2"
  text: >-
    Emma has to buy the waterproof paint at the store. The store is far from where she lives, so she will go
    by bike. She can bike 25 miles in 2.5 hours, which is 10 miles per hour. How far can she bike in
    7.25 hours? Give the answer as a decimal.
  answer: "72.5"
  unit: miles
  topic: ratios
  related_examples: *unit-rate-given
  strategies:
    - id: times-10
      name: Times 10
      description: Multiplies the hours by the given 10 miles per hour.
      student_share: 1
      examples:
        - >-
          She goes 10 miles each hour, so in 7.25 hours she goes 7.25 * 10 = 72.5. The answer is 72.5 miles.
        - >-
          Distance is speed times time. At 10 miles per hour, multiply 7.25 hours by ten to get 72.5 miles.
      formulas: ["7.25 * 10"]
    - id: recompute-mph
      name: Recompute mph
      description: Works out the speed again from 25 miles and 2.5 hours, then multiplies.
      student_share: 0
      examples:
        - >-
          Her speed is 25 / 2.5 = 10 miles per hour, so she goes 10 * 7.25 = 72.5. The answer is 72.5 miles.
      formulas: ["(25 / 2.5) * 7.25"]
      cues: ["25 / 2.5", "25 divided by 2.5"]
    - id: minutes
      name: Convert to minute
      description: Works in minutes instead of hours.
      student_share: 0
      examples:
        - >-
          She rides for 7.25 * 60 = 435 minutes, at 10 / 60 = 1/6 of a mile per minute. She goes
          435 * (1/6) = 72.5. The answer is 72.5 miles.
      formulas: ["(7.25 * 60) / 6"]
      cues: ["435 minutes"]
    - id: proportion-original
      name: "Time:distance (2.5:25)"
      description: Solves a proportion between distance and time that starts from 25 miles in 2.5 hours.
      student_share: 0
      examples:
        - >-
          The ratio of miles to hours is fixed, so 25/2.5 = x/7.25. Then 2.5x = 181.25 and x = 72.5.
          The answer is 72.5 miles.
      formulas: ["25/2.5 = x/7.25", "2.5/25 = 7.25/x"]
    - id: proportion-unit
      name: "Time:distance (mph)"
      description: Solves a proportion between distance and time that starts from 10 miles in 1 hour.
      student_share: 0
      examples:
        - >-
          The ratio of miles to hours is fixed, so 10/1 = x/7.25. Solving the proportion gives x = 72.5.
          The answer is 72.5 miles.
      formulas: ["10/1 = x/7.25", "1/10 = 7.25/x"]
    - id: split-7
      name: 7 + .25 hours
      description: Adds the distances for 7 whole hours and for the last quarter of an hour.
      student_share: 0
      examples:
        - >-
          In 7 hours she goes 7 * 10 = 70 miles, and in the last 0.25 hours she goes 0.25 * 10 = 2.5 miles.
          Together, 70 + 2.5 = 72.5. The answer is 72.5 miles.
      formulas: ["7 * 10 + 10 / 4"]
    - id: split-1
      name: 1 + 6.25 hours
      description: Adds the distances for the first hour and for the other 6.25 hours.
      student_share: 0
      examples:
        - >-
          In the first hour she goes 10 miles. That leaves 7.25 - 1 = 6.25 hours, for 6.25 * 10 = 62.5 miles.
          Together, 10 + 62.5 = 72.5. The answer is 72.5 miles.
      formulas: ["10 + 6.25 * 10"]
    - id: split-2.5
      name: 2.5 + 4.75 hours
      description: Adds the known 25 miles to the distance for the other 4.75 hours.
      student_share: 0
      examples:
        - >-
          The first 2.5 hours cover 25 miles. That leaves 7.25 - 2.5 = 4.75 hours, for 4.75 * 10 = 47.5 miles.
          Together, 25 + 47.5 = 72.5. The answer is 72.5 miles.
      formulas: ["25 + 4.75 * 10"]
    - id: graph
      name: Graph
      description: Reads the answer from a graph of distance against time.
      student_share: 0
      examples:
        - >-
          Draw a graph with hours on the x-axis and miles on the y-axis. Plot (2.5, 25) and draw the line from
          the origin through it. The line passes through (7.25, 72.5). The answer is 72.5 miles.
      cues: ["axis", "plot", "graph"]

- id: "9"
  text: >-
    While getting ready for camping, Emma's friends Tasha and Zach argue about who is better at making
    s'mores. Tasha suggests using math to see who is faster. Her function is y=2x+4: she takes y minutes in
    all to make x s'mores, and 4 of those minutes are for setting up. Zach takes 9 minutes in all to make
    2 s'mores, and 1 of those minutes is for setting up. What is the slope of Zach's function?
  answer: "4"
  topic: ratios
  related_examples:
    - problem: >-
        Maya and Lily hold a friendly contest to see who is faster at baking cookies. Maya's function is
        y = 3x + 5: she takes y minutes to bake x cookies. Lily takes 12 minutes to bake 4 cookies, and 2 of
        those minutes are for setting up. What is the slope of Lily's function?
      solutions:
        - |-
          Let's think step by step.
          1. Lily's function has the form y = mx + b.
          2. Put in 12 minutes, 4 cookies and 2 minutes of setting up: <<12 = 4m + 2>>.
          3. Take 2 from both sides: <<4m = 10>>.
          4. Divide by 4: <<m = 10 / 4 = 2.5>>.
          5. [Final solution] The slope of Lily's function is 2.5.
        - |-
          Let's think step by step.
          1. Start with the time Lily spends on the 4 cookies themselves.
          2. Without setting up, that is <<12 - 2 = 10>> minutes.
          3. The slope is that time divided by the number of cookies.
          4. <<10 / 4 = 2.5>>
          5. [Final solution] The slope of Lily's function is 2.5.
    - problem: >-
        Carlos and Jane want to know who is faster at painting a fence. Carlos's function is y = 5x + 10: he
        takes y minutes to paint x sections. Jane paints 3 sections in 20 minutes, and 5 of those minutes are
        for setting up. What is the slope of Jane's function?
      solutions:
        - |-
          Let's think step by step.
          1. Jane's function has the form y = mx + b.
          2. Put in 20 minutes, 3 sections and 5 minutes of setting up: <<20 = 3m + 5>>.
          3. Take 5 from both sides: <<3m = 15>>.
          4. Divide by 3: <<m = 15 / 3 = 5>>.
          5. [Final solution] The slope of Jane's function is 5.
        - |-
          Let's think step by step.
          1. Start with the time Jane spends on the 3 sections themselves.
          2. Without setting up, that is <<20 - 5 = 15>> minutes.
          3. The slope is that time divided by the number of sections.
          4. <<15 / 3 = 5>>
          5. [Final solution] The slope of Jane's function is 5.
  strategies:
    - id: line-equation
      name: y=mx+b
      description: Puts Zach's numbers into the equation of a line, and solves for the slope.
      student_share: 1
      examples:
        - >-
          Use y = mx + b with Zach's numbers: 9 = 2m + 1. Then 2m = 8, so m = 4. The answer is 4.
        - >-
          His function is y = mx + 1. Put in 2 s'mores and 9 minutes, so nine equals two times m plus one,
          and m is 4.
      formulas: ["9 = 2m + 1"]
      cues: ["mx + b", "m x plus b", "m x + b"]
    - id: subtract-setup
      name: Making s'mores is 8 minutes
      description: Takes away the time for setting up, and divides the rest by the number of s'mores.
      student_share: 0
      examples:
        - >-
          Without setting up, Zach spends 9 - 1 = 8 minutes. Each s'more takes 8 / 2 = 4 minutes, and that is the
          slope. The answer is 4.
      formulas: ["(9 - 1) / 2"]
      cues: ["8 minutes"]
    - id: graph
      name: Graph
      description: Plots two points of Zach's function, and finds the slope of the line between them.
      student_share: 0
      examples:
        - >-
          Draw a graph with s'mores on the x-axis and minutes on the y-axis. Plot (0, 1) and (2, 9). The line
          between them has slope (9 - 1) / (2 - 0) = 4. The answer is 4.
      cues: ["axis", "plot", "graph", "rise over run"]
