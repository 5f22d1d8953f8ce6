# One question of each type. quizlint passes them all.
language: en
questions:
  - id: evaporation
    stem: This change from a liquid to a gas is called ____.
    answer: evaporation
    accept: [vaporization]
    source: ../chapters/water-cycle.md#into-the-air

  - id: transpiration
    stem: The release of water vapor from the leaves of plants is known as ____.
    answer: transpiration
    source: ../chapters/water-cycle.md#into-the-air

  - id: precipitation
    stem: Rain, snow, sleet and hail are all forms of ____.
    answer: precipitation
    source: ../chapters/water-cycle.md#clouds-and-rain

  - id: freeze-and-boil
    stem: Pure water ____ at 0 °C and ____ at 100 °C.
    answer: [freezes, boils]
    accept: [[melts], []]
    paragraph: >-
      Temperature decides whether water is a solid, a liquid or a gas.
      Pure water freezes at 0 °C and boils at 100 °C.

  - id: energy-source
    stem: Where does the energy that drives the water cycle come from?
    options: [the moon, the sun, the tides, the wind]
    answer: the sun
    source: ../chapters/water-cycle.md

  - id: back-to-the-sea
    stem: Which force carries river water back to the sea?
    answer: gravity
    source: ../chapters/water-cycle.md#on-the-ground

  - id: changes-of-state
    stem: Match each process to its change of state.
    pairs:
      evaporation: liquid to gas
      condensation: gas to liquid
      melting: solid to liquid

  - id: drying
    type: free-response
    stem: Explain why washing dries faster on a windy day.
