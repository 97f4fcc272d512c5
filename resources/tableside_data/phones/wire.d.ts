// What the server sends and takes: the models of rules/engine as phones/wire.py writes them.

type Tone = "plain" | "quiet" | "good" | "bad" | "gold";
/** Stands for a step that this phone may begin. */
type Handle = string;

interface Face {
  emblem: string;
  picture: string;
}
interface Edits {
  less: Handle | null;
  more: Handle | null;
  change: Handle | null;
  remove: Handle | null;
  roll: Handle | null;
}
interface Pips {
  filled: number;
  of: number;
  shape: string;
}
interface Entry {
  label: string;
  value: string;
  pips: Pips | null;
  tone: Tone;
  edits: Edits | null;
  face: Face | null;
}
interface Count {
  label: string;
  value: number;
  of: number | null;
  tone: Tone;
  edits: Edits | null;
}
interface Panel {
  id: string;
  name: string;
  colour: number | null;
  subtitle: string;
  status: string;
  dimmed: boolean;
  counts: Count[];
  entries: Entry[];
  conditions: Entry[];
  face: Face;
  health: { left: number; of: number; state: string } | null;
}
interface Pool {
  label: string;
  count: number;
  edits: Edits | null;
}
interface Trouble {
  id: string;
  name: string;
  face: Face;
  note: string;
  count: number;
  edits: Edits | null;
}
interface Handout {
  name: string;
  text: string;
  picture: string;
}
interface Card {
  counts: boolean;
  countdown: object | null;
  id: string;
  title: string;
  header: string;
  note: string;
  pips: Pips | null;
  edits: Edits | null;
}
interface Turn {
  label: string;
  detail: string;
  now: boolean;
  out: boolean;
  who: string;
}
interface Listing {
  title: string;
  rows: Row[];
}
interface View {
  title: string;
  subtitle: string;
  premise: string;
  backdrop: Face;
  pools: Pool[];
  order: Turn[];
  foes: Panel[];
  panels: Panel[];
  troubles: Trouble[];
  cards_title: string;
  cards: Card[];
  boards: Listing[];
}
interface Section {
  title: string;
  entries: Entry[];
  add: Handle | null;
}
interface Sheet {
  id: string;
  title: string;
  sections: Section[];
  face: Face | null;
}
interface Command {
  label: string;
  step: Handle;
  detail: string;
  words: string[];
  grave: boolean;
}

interface Row {
  label: string;
  detail: string;
  tone: Tone;
  emblem: string;
  lead: string;
}
interface Odds {
  spread: boolean;
  title: string;
  chances: {
    label: string;
    good: boolean;
    mixed: boolean;
    chance: { share: number; percent: string };
  }[];
}
interface Working {
  headline: string;
  lines: string[];
  tone: Tone;
  verdict: boolean;
  odds: Odds | null;
}
interface Choice {
  id: string;
  label: string;
  detail: string;
  note: string;
  refusal: string;
  grave: boolean;
  emblem: string;
}
interface Moment {
  kind: string;
  headline: string;
  above: string;
  who: string | null;
  title: string;
  text: string;
  faces: number[];
}
interface Asked {
  title: string;
  who: string | null;
  note: string;
  confirm: string;
  invites: string;
  secret: boolean;
  dice: { value: number; sides: number; mark: string }[];
  side_actions: { id: string; label: string; detail: string }[];
  reference: Listing | null;
  moment: Moment | null;
  handout: Handout | null;
  spotlight: {
    heading: string;
    text: string;
    bonds: { one: string; other: string; lines: string[] }[];
  } | null;
}
interface Choose extends Asked {
  kind: "Choose";
  options: Choice[];
  least: number;
  most: number;
  chosen: string[];
  preview: true | null;
}
interface Roll extends Asked {
  kind: "Roll";
  count: number;
  sides: number;
  tens_and_ones: boolean;
  fudge: boolean;
  gathered: number[];
  group: Choice[];
  total: { least: number; most: number; label: string } | null;
}
interface Amount {
  id: string;
  label: string;
  value: number;
  least: number;
  most: number;
  detail: string;
  changing: boolean;
}
interface OneNumber extends Asked {
  kind: "Number";
  least: number;
  most: number;
  default: number;
  changing: boolean;
  preview: true | null;
}
interface Numbers extends Asked {
  kind: "Numbers";
  amounts: Amount[];
  preview: true | null;
}
interface Words extends Asked {
  kind: "Text";
  default: string;
  current: string;
  limit: number;
  paragraphs: boolean;
  ideas: string[];
  preview: true | null;
}
interface Tell extends Asked {
  kind: "Tell";
  passage: string;
  rows: Row[];
}
type Prompt = Choose | Roll | OneNumber | Numbers | Words | Tell;
interface Form {
  prompt: Prompt;
  working: Working | null;
  purpose: string;
  doubt: string;
  guess: number[];
}

interface Story {
  earlier: boolean;
  handouts: Handout[];
  chapters: { title: string; lines: { text: string; narrated: boolean }[] }[];
}
interface Prepared {
  title: string;
  status: "waiting" | "playing" | "played" | "skipped";
  text: string;
  notes: string;
  foes: { name: string; count: number; hidden: boolean; summary: string; notes: string }[];
  handouts: (Handout & { shown: boolean })[];
}
interface State {
  /** The GM's, on the scene in play. */
  notes: string;
  scenes?: Prepared[];
  campaign: string;
  question: string;
  seat: string;
  runs: boolean;
  taken: string[];
  style: { lettering: string; accent: string; danger: string; ground: string };
  view: View;
  prompt: Prompt;
  working: Working | null;
  form: Form | null;
  honours: { who: string; name: string; title: string; text: string }[];
  latest: string[];
  recap: string[];
  offer: string[];
  pause: { lines: string; veils: string } | null;
  waiting: { action: number; name: string; can_drop: boolean }[];
  undo: string | null;
  redo: string | null;
  may_take_back: boolean;
  may_carry_on: boolean;
  sheets?: Sheet[];
  story?: Story;
  commands?: Command[];
}
/** There is no game for this phone, and this is why. */
interface Closed {
  closed: string;
}
type Tab = "play" | "sheets" | "story" | "commands" | "scenes";

interface Filled {
  picks?: string[];
  dice?: string;
  rolled?: Record<string, number>;
  number?: string;
  numbers?: Record<string, string>;
  text?: string;
  side_action?: string;
}
interface Move {
  do: string;
  step?: Handle;
  filled?: Filled;
  character?: string;
  action?: number;
  scene?: number;
  handout?: number;
}
interface Reply {
  refusal?: string;
  form?: Form | null;
}
interface Seen {
  watching: boolean;
  advice: string[];
  throw: { number: number; faces: number[]; sides: number[]; doubt: string } | null;
}
