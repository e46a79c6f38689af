// A like, a batch, a feed, a page walk, two bodies with optional lists, and an error, through the generated client.
import { AdminApi, Configuration, LikesApi, type Op, ProblemFromJSON, ResourcesApi, ResponseError } from "./index";

const configuration = new Configuration({ basePath: process.env.PLAUDIT_URL, accessToken: process.env.PLAUDIT_KEY });
const likes = new LikesApi(configuration);
const resources = new ResourcesApi(configuration);
const admin = new AdminApi(configuration);
const post = { type: "post", id: "a/b ü" };

async function tour() {
  const receipt = await likes.like({ ...post, user: "ann", likeRequest: { reaction: "love" } });
  console.log(`like: ${receipt.count} ${receipt.changed}`);

  const ops: Op[] = ["bob", "cy", "di"].map((user) => ({ op: "like", ...post, user }));
  ops[2].reaction = "unlisted";
  const { results } = await likes.batch({ batchRequest: { ops } });
  console.log(`batch: ${results[0].count} ${results[1].count} ${results[2].error?.code}`);

  const feed = await resources.feed({ type: post.type, id: [post.id, "none"], viewer: "ann" });
  console.log("feed:", ...feed.items.map((item) => `${item.id}=${item.count}`));

  const likers: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await resources.likers({ ...post, limit: 2, cursor });
    likers.push(...page.items.map((liker) => liker.user));
    cursor = page.next ?? undefined;
  } while (cursor);
  console.log("walk:", ...likers);

  const lookup = await resources.lookup({ lookupRequest: { resources: [post], likers: {} } });
  console.log(`lookup: ${lookup.items[0].likers?.length}`);
  await admin.warm({ warmRequest: { top: 1 } });
  console.log(`warm: ${(await admin.warm({ warmRequest: { resources: [post] } })).warmed}`);

  await resources.likers({ ...post, cursor: "no-cursor" }).catch(async ({ response }: ResponseError) => {
    console.log(`error: ${response.status} ${ProblemFromJSON(await response.json()).code}`);
  });
}

tour();
