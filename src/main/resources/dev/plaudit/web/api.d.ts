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
  }

  interface Viewer {
    user?: string;
    token?: string;
  }

  interface Summary extends Ref {
    count: number;
    base?: number;
    reactions: Record<string, number>;
    version: number;
    reaction?: string;
    owner?: string;
  }

  type Frame =
    | ({ event: "count" } & Summary)
    | { event: "reply"; ref?: string; error?: { status: number; code: string; detail: string } };

  interface Profile {
    name: string;
    avatarUrl?: string;
  }

  interface Like {
    reaction: string;
    likedAt: string;
  }

  interface Liker extends Like {
    user: string;
    profile?: Profile;
  }

  interface User {
    given: number;
    received: number;
    profile?: Profile;
  }

  interface Page<T> {
    items: T[];
    next: string | null;
  }

  interface Change extends Ref {
    op: string;
    user: string | null;
    reaction: string | null;
    owner: string | null;
    at: string;
    count: number;
  }

  interface Status {
    redis: "up" | "down";
    mysql: "up" | "down";
    backlog: number;
    lagMs: number;
    changes: number;
    types: string[];
  }
}

declare module "*.css" {
  const text: string;
  export default text;
}
