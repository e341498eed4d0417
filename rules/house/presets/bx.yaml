# The checks, saves and skills are that game's figures. The other tasks, locks and clock are ours.
credit: >-
  The 1981 Basic and Expert rules are by Tom Moldvay, David Cook and Steve Marsh; the figures are
  as Gavin Norman's Old-School Essentials SRD gives them. rollunder is not affiliated with either.
replaces: [armor, classes, races, specialist_scores, tasks, saves]

naturals: true
level_bonus: never
saves_add_level: false
foe_hit_dice: none
first_level_spells: false
agility: none

armor: {none: 0, leather: 0, chain: 0, plate: 0}

classes:
  fighter: {}
  cleric: {spells: late}
  magic-user: {spells: yes}
  thief: {}
  dwarf: {}
  elf: {spells: yes}
  halfling: {}

other_names:
  death: [poison, venom, death ray, disease]
  paralysis: [petrification, petrify, stone, turn to stone, paralyzation, paralysation, paralyze,
              paralyse, hold person, gaze]
  spells: [rod, staff, staves, magic, charm, sleep, fear, fireball, lightning bolt, polymorph]

tasks:
  climb:
    dice: d100
    scores: {thief: 87 88 89 90 91 92 93 94 95 96 97 98 99 99}
  find traps:
    dice: d100
    scores: {thief: 10 15 20 25 30 40 50 60 70 80 90 95 97 99}
  disarm traps:
    dice: d100
    scores: {thief: 10 15 20 25 30 40 50 60 70 80 90 95 97 99}
  listen:
    dice: d6
    scores: {thief: 2 2 3 3 3 3 4 4 4 4 5 5 5 5, dwarf: 2, elf: 2, halfling: 2, anyone: 1}
  hide:
    dice: d100
    scores: {thief: 10 15 20 25 30 36 45 55 65 75 85 90 95 99}
  sneak:
    dice: d100
    scores: {thief: 20 25 30 35 40 45 55 65 75 85 95 96 98 99}
  pick locks:
    dice: d100
    scores: {thief: 15 20 25 30 35 45 55 65 75 85 95 96 97 99}
  pick pockets:
    dice: d100
    scores: {thief: 20 25 30 35 40 45 55 65 75 85 95 105 115 125}
  search: wis
  force: str
  swim: str
  disguise: cha

saves:
  death:
    roll: at least
    scores:
      fighter: {1: 12, 4: 10, 7: 8, 10: 6, 13: 4}
      cleric: {1: 11, 5: 9, 9: 6, 13: 3}
      magic-user: {1: 13, 6: 11, 11: 8}
      thief: {1: 13, 5: 12, 9: 10, 13: 8}
      dwarf: {1: 8, 4: 6, 7: 4, 10: 2}
      elf: {1: 12, 4: 10, 7: 8, 10: 6}
      halfling: {1: 8, 4: 6, 7: 4}
  wands:
    roll: at least
    scores:
      fighter: {1: 13, 4: 11, 7: 9, 10: 7, 13: 5}
      cleric: {1: 12, 5: 10, 9: 7, 13: 5}
      magic-user: {1: 14, 6: 12, 11: 9}
      thief: {1: 14, 5: 13, 9: 11, 13: 9}
      dwarf: {1: 9, 4: 7, 7: 5, 10: 3}
      elf: {1: 13, 4: 11, 7: 9, 10: 7}
      halfling: {1: 9, 4: 7, 7: 5}
  paralysis:
    roll: at least
    scores:
      fighter: {1: 14, 4: 12, 7: 10, 10: 8, 13: 6}
      cleric: {1: 14, 5: 12, 9: 9, 13: 7}
      magic-user: {1: 13, 6: 11, 11: 8}
      thief: {1: 13, 5: 11, 9: 9, 13: 7}
      dwarf: {1: 10, 4: 8, 7: 6, 10: 4}
      elf: {1: 13, 4: 11, 7: 9, 10: 8}
      halfling: {1: 10, 4: 8, 7: 6}
  breath:
    roll: at least
    scores:
      fighter: {1: 15, 4: 13, 7: 10, 10: 8, 13: 5}
      cleric: {1: 16, 5: 14, 9: 11, 13: 8}
      magic-user: {1: 16, 6: 14, 11: 11}
      thief: {1: 16, 5: 14, 9: 12, 13: 10}
      dwarf: {1: 13, 4: 10, 7: 7, 10: 4}
      elf: {1: 15, 4: 13, 7: 10, 10: 8}
      halfling: {1: 13, 4: 10, 7: 7}
  spells:
    roll: at least
    scores:
      fighter: {1: 16, 4: 14, 7: 12, 10: 10, 13: 8}
      cleric: {1: 15, 5: 12, 9: 9, 13: 7}
      magic-user: {1: 15, 6: 12, 11: 8}
      thief: {1: 15, 5: 13, 9: 10, 13: 8}
      dwarf: {1: 12, 4: 10, 7: 8, 10: 6}
      elf: {1: 15, 4: 12, 7: 10, 10: 8}
      halfling: {1: 12, 4: 10, 7: 8}

finesse:
  dice: d20
  tasks:
    disguise: {dice: none}
    poison: null
