import { Challenge } from "../../static/js/board/challenge.js";

export const attack = (source, traits, ability, figures) => ({
  ...{ traits, ability, natural: !traits },
  figures: { source, ...figures },
});
const CLAWS = attack("Claws", 0, "brawl", { aggravated: 2 });
export const SWORD = attack("Sword", 3, "melee", { lethal: 2 });
export const TERMS = {
  house: { countsBids: true, defenderWinsEquals: false, defence: "dodge" },
  categories: ["physical", "social"],
  weapons: [SWORD],
  marks: ["aggravated", "lethal", "bashing"],
};

export function fighter(total, levels = {}, { adds = false, standing = {}, ...more } = {}) {
  const none = { retests: [], defendingRetests: [], bonuses: [], gifts: [], winsTies: false };
  const abilities = Object.entries(levels).map(([name, left]) => [
    name.toLowerCase(),
    { retest: { id: `abilities:${name}`, name, left, cost: "" }, adds: adds ? left : 0 },
  ]);
  return {
    ...{ hindrance: "", losesChallenges: false, losesTies: false, bids: 1, sharper: 0, barred: [] },
    ...{ attacks: [CLAWS], usual: "Claws", heldTraits: 0, heldAbility: "brawl", ...more },
    abilities: Object.fromEntries(abilities),
    categories: {
      physical: { ...none, total, left: total, traits: ["Quick", "Robust"], ...standing },
      social: { ...none, total: null, left: null, traits: [] },
    },
  };
}

export const between = (attacking, defending, house = {}, category = undefined) =>
  new Challenge(
    { ...TERMS, house: { ...TERMS.house, ...house } },
    { attacking, defending },
    category,
  );

export const HIT = {
  damage: TERMS.marks.map((mark) => ({ mark, fields: [mark] })),
  fromPreset: TERMS.marks,
};
