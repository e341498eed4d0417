# Only the mechanics are that game's. The tasks, threats, locks and clock are ours.
credit: "Mausritter is by Isaac Williams. rollunder is not affiliated with it."
replaces: [armor, classes, races, specialist_scores, saves, advancement]

attributes: [str, dex, wil]
attribute_dice: 3d6kh2
contest: lower_roll
level_bonus: never
saves_add_level: false
foe_hit_dice: none
agility: none

other_names:
  wil: [willpower, will]

tasks:
  find traps: wil
  listen: wil
  search: wil
  track: wil
  turn undead: null
  stonework: wil
  arcana: wil
  brew poison: wil
  disguise: wil

saves:
  poison: str
  disease: str
  paralysis: str
  breath: dex
  trap: dex
  spell: wil
  charm: wil
  fear: wil

finesse:
  dice: d20
  tasks:
    disguise: {dice: none}
    poison: {dice: none}

# Typed in an attack, each of these takes the place of the weapon.
weapons: {impaired: small, enhanced: large}
combat:
  attacks: always_hit
  damage: {impaired: d4, enhanced: d12}
  wounds: str
  morale_save: wil
  xp: none
  xp_for_gold: 0

advancement:
  anyone: {hit_dice: 1}
