import java.util.ArrayList;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.AdminApi;
import org.openapitools.client.api.LikesApi;
import org.openapitools.client.api.ResourcesApi;
import org.openapitools.client.model.BatchRequest;
import org.openapitools.client.model.Item;
import org.openapitools.client.model.LikeRequest;
import org.openapitools.client.model.LikerPage;
import org.openapitools.client.model.LookupRequest;
import org.openapitools.client.model.LookupRequestLikers;
import org.openapitools.client.model.Op;
import org.openapitools.client.model.OpResult;
import org.openapitools.client.model.Receipt;
import org.openapitools.client.model.Resource;
import org.openapitools.client.model.WarmRequest;

/** A like, a batch, a feed, a page walk, two bodies with optional lists, and an error, through the generated client. */
public class Tour {
    private static final String ID = "a/b ü";

    public static void main(String[] arguments) throws ApiException {
        ApiClient client = Login.client(System.getenv("PLAUDIT_URL"), System.getenv("PLAUDIT_KEY"));
        LikesApi likes = new LikesApi(client);
        ResourcesApi resources = new ResourcesApi(client);

        Receipt receipt = likes.like("post", ID, "ann", null, new LikeRequest().reaction("love"));
        System.out.printf("like: %d %b%n", receipt.getCount(), receipt.getChanged());

        List<Op> ops = List.of(like("bob"), like("cy"), like("di").reaction("unlisted"));
        List<OpResult> results = likes.batch(new BatchRequest().ops(ops), null).getResults();
        System.out.printf(
                "batch: %d %d %s%n",
                results.get(0).getCount(),
                results.get(1).getCount(),
                results.get(2).getError().getCode());

        List<Item> feed =
                resources.feed("post", List.of(ID, "none"), "ann", null).getItems();
        System.out.printf(
                "feed: %s=%d %s=%d%n",
                feed.get(0).getId(),
                feed.get(0).getCount(),
                feed.get(1).getId(),
                feed.get(1).getCount());

        List<String> likers = new ArrayList<>();
        String cursor = null;
        do {
            LikerPage page = resources.likers("post", ID, null, null, 2, cursor, null, null, null);
            page.getItems().forEach(liker -> likers.add(liker.getUser()));
            cursor = page.getNext();
        } while (cursor != null);
        System.out.println("walk: " + String.join(" ", likers));

        LookupRequest lookup = new LookupRequest()
                .addResourcesItem(new Resource().type("post").id(ID))
                .likers(new LookupRequestLikers());
        System.out.println("lookup: "
                + resources.lookup(lookup, null).getItems().get(0).getLikers().size());
        WarmRequest warm =
                new WarmRequest().addResourcesItem(new Resource().type("post").id(ID));
        new AdminApi(client).warm(new WarmRequest().top(1));
        System.out.println("warm: " + new AdminApi(client).warm(warm).getWarmed());

        try {
            resources.likers("post", ID, null, null, null, "no-cursor", null, null, null);
        } catch (ApiException refused) {
            System.out.printf(
                    "error: %d %s%n",
                    refused.getCode(), refused.getResponseBody().replaceFirst(".*\"code\":\"(\\w+).*", "$1"));
        }
    }

    private static Op like(String user) {
        return new Op().op(Op.OpEnum.LIKE).type("post").id(ID).user(user);
    }
}
