// Written by MessageTypesTest from the server's records.
declare namespace Server {
  interface Admission {
    visit: string;
    welcome: Welcome;
  }
  interface Backlog {
    steps: Moment[];
    length: number;
  }
  interface Bookmark {
    base64: string;
  }
  interface Call {
    id?: number;
    call: string;
    data: unknown;
  }
  interface Calls {
    notice: string;
    paint: Subject;
    retry: string;
    show: PreviewView;
    store: string;
    warn: string;
    welcome: Admission;
  }
  interface Done {
  }
  interface Entry {
    kind: string;
    place: string;
    speaker?: string;
    text: string;
  }
  interface Exported {
    base64: string;
  }
  interface Forks {
    forks: Sides[];
  }
  interface Greeting {
    turn: Turn;
    lastGame?: SaveCard;
    underWay: boolean;
    forks: number;
    trouble?: string;
  }
  interface Imported {
    slot: string;
  }
  interface Landed {
    difference?: string;
    skipped?: string;
  }
  interface Listing {
    manualSlots: number;
    cards: SaveCard[];
    forked: boolean;
  }
  type LoadOutcome = Waiting | Landed | Refused;
  interface Moment {
    index: number;
    at: "line" | "choice" | "question" | "end";
    speaker?: string;
    text: string;
    options: string[];
    reply?: string;
    read: boolean;
  }
  interface Outline {
    version: string;
    sites: Entry[];
    entries: string[];
  }
  interface PlayerReplies {
    answer: Turn;
    autosave: Done;
    back: Turn;
    backlog: Backlog;
    carry: Turn;
    choose: Turn;
    delete: Listing;
    export: Exported;
    forks: Forks;
    hello: Greeting;
    import: Imported;
    load: Turn;
    new: Turn;
    next: Turn;
    pause: Done;
    pick: Forks;
    recover: Turn;
    rewind: Turn;
    save: Done;
    skip: Turn;
    slots: Listing;
  }
  interface PreviewReplies {
    answer: PreviewView;
    bookmark: Bookmark;
    choose: PreviewView;
    hello: PreviewView;
    jump: PreviewView;
    next: PreviewView;
    outline: Outline;
    rewind: PreviewView;
  }
  interface PreviewView {
    version: string;
    steps: Moment[];
    scenes: Scene[];
    variables: Variable[];
    sites: number[];
    seed: string;
    rendersRun: number;
    missingFiles: string[];
    notes: string[];
    divergence?: string;
    error?: string;
  }
  interface Refused {
    why: string;
    canRecover: boolean;
    canCarry: boolean;
  }
  interface Reply {
    answers: number;
    result?: unknown;
    error?: string;
  }
  interface SaveCard {
    slot: string;
    label: string;
    time?: string;
    secondsPlayed: number;
    speaker?: string;
    text: string;
    thumbnail?: string;
    origin?: string;
    problem?: string;
  }
  interface Scene {
    background?: string;
    sprites: string[];
    music?: string;
    voice?: string;
  }
  interface Sides {
    inSlot: SaveCard;
    setAside: SaveCard;
  }
  interface Subject {
    step: Moment;
    scene: Scene;
  }
  interface Turn {
    steps: Moment[];
    scene: Scene;
    arrival?: LoadOutcome;
  }
  interface Variable {
    name: string;
    value: string;
  }
  interface Waiting {
    remaining: number;
  }
  interface Welcome {
    mode: string;
    title: string;
    scope: string;
  }
}
