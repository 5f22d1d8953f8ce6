# Each question here has a flaw that is common in real banks.
questions:
  - id: clouds
    stem: Clouds have a ____ effect on temperature, because they reflect sunlight back into space.
    answer: notable
    source: ../chapters/water-cycle.md#clouds-and-rain

  - id: wells
    stem: Wells draw on aquifers, and in dry regions they are often the ____ source of drinking water.
    answer: principal
    source: ../chapters/water-cycle.md#on-the-ground

  - id: refill
    stem: ____, an aquifer refills very slowly, so it can be pumped dry.
    answer: However
    source: ../chapters/water-cycle.md#on-the-ground

  - id: condensation
    stem: Condensation makes clouds. Vapor turns back into droplets in a process called ____.
    answer: condensation

  - id: used-up
    stem: Is the water in the cycle ever used up?
    options: [Yes, No]
    answer: No

  - id: cloud-height
    stem: Why do clouds form high above the ground?
    options:
      - Wind
      - Sunlight
      - Air cools as it rises, and cool air holds less vapor than warm air
    answer: Air cools as it rises, and cool air holds less vapor than warm air
