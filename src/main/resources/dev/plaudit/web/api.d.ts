// The service's answers, as far as the button and the page read them. /openapi.json is the contract.
declare namespace Api {
  interface Ref {
    type: string;
    id: string;
  }

  interface Type {
    reactions: string[];
    likers: "public" | "private";
    guests: boolean;
    weights: Record<string, number>;
    perUser: number;
    maxAmount: number;
    anyReaction: boolean;
    rating: boolean;
    privateReactions: string[];
  }

  interface Viewer {
    user?: string;
    token?: string;
    isGuest?: boolean;
    blocked?: boolean;
  }

  interface Summary extends Ref {
    count: number;
    base?: number;
    reactions: Record<string, number>;
    version: number;
    reaction?: string;
    chosen?: Record<string, number>;
    score: number;
    amounts?: Record<string, number>;
    locked?: boolean;
    owner?: string;
    parent?: string;
    scope?: string;
    trashed?: boolean;
    createdAt?: string;
    average?: number | null;
  }

  interface Receipt extends Summary {
    user?: string;
  }

  interface Problem {
    status: number;
    code: string;
    reason?: string;
    detail: string;
  }

  type Result = Receipt | { error: Problem };

  type Frame = ({ event: "count" } & Summary) | { event: "reply"; ref?: string; error?: Problem };

  interface Profile {
    name: string;
    avatarUrl?: string;
  }

  interface Like {
    reaction: string;
    chosen?: Record<string, number>;
    likedAt: string;
  }

  interface Liker extends Like {
    user: string;
    profile?: Profile;
  }

  interface User {
    given: number;
    received: number;
    score: number;
    blocked?: boolean;
    fresh: boolean;
    profile?: Profile;
  }

  interface Page<T> {
    items: T[];
    next: string | null;
    fresh?: boolean;
  }

  interface Change extends Ref {
    op: string;
    user: string | null;
    reaction: string | null;
    owner: string | null;
    parent?: string;
    base?: number;
    locked?: boolean;
    scope?: string;
    trashed?: boolean;
    createdAt?: string;
    likedAt: string | null;
    source: string;
    eventId: string;
    at: string;
    count: number;
  }

  interface Status {
    redis: string;
    mysql: string;
    backlog: number;
    lagMs: number;
    changes: number;
    types: string[];
    problems: { component: string; kind: string; since: string; detail: string }[];
    lastLoss: string | null;
    lost: { from: string; to: string; changes: number } | null;
    degraded: { reason: string; count: number; since: string }[];
    webhooks?: Webhook[];
  }

  interface Webhook {
    name: string;
    cursor: string;
    lagMs: number;
    failures: number;
    retryAt?: string | null;
    lastError?: string | null;
    lastErrorAt?: string | null;
    skippedAt?: string | null;
  }

  interface Block {
    user: string | null;
    userHash: string;
    hide: boolean;
    since: string;
  }

  interface Affinity {
    items: { owner: string; likes: number; score: number }[];
    of: number;
  }

  interface Key {
    name: string;
    may: string[];
    types: string[] | null;
  }
}

/** Words for the console to show, which may hold links and users' text. */
type Phrase = string | Node | (string | Node)[];

declare module "*.css" {
  const text: string;
  export default text;
}
