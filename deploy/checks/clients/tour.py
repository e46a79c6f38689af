"""A like, a batch, a feed, a page walk, two bodies with optional lists, and an error, through the generated client."""

import os

import openapi_client as plaudit

ID = "a/b ü"

client = plaudit.ApiClient(plaudit.Configuration(host=os.environ["PLAUDIT_URL"], access_token=os.environ["PLAUDIT_KEY"]))
likes, resources, admin = plaudit.LikesApi(client), plaudit.ResourcesApi(client), plaudit.AdminApi(client)

receipt = likes.like("post", ID, "ann", like_request=plaudit.LikeRequest(reaction="love"))
print("like:", receipt.count, str(receipt.changed).lower())

ops = [plaudit.Op(op="like", type="post", id=ID, user=user) for user in ("bob", "cy", "di")]
ops[2].reaction = "unlisted"
results = likes.batch(plaudit.BatchRequest(ops=ops)).results
print("batch:", results[0].count, results[1].count, results[2].error.code)

print("feed:", *(f"{item.id}={item.count}" for item in resources.feed("post", [ID, "none"], viewer="ann").items))

likers, cursor = [], None
while not likers or cursor:
    page = resources.likers("post", ID, limit=2, cursor=cursor)
    likers, cursor = likers + [liker.user for liker in page.items], page.next
print("walk:", *likers)

named = [plaudit.Resource(type="post", id=ID)]
lookup = plaudit.LookupRequest(resources=named, likers=plaudit.LookupRequestLikers())
print("lookup:", len(resources.lookup(lookup).items[0].likers))
admin.warm(plaudit.WarmRequest(top=1))
print("warm:", admin.warm(plaudit.WarmRequest(resources=named)).warmed)

try:
    resources.likers("post", ID, cursor="no-cursor")
except plaudit.ApiException as refused:
    print("error:", refused.status, plaudit.Problem.from_json(refused.body).code)
