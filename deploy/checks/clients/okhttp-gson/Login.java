import org.openapitools.client.ApiClient;

class Login {
    static ApiClient client(String url, String key) {
        ApiClient client = new ApiClient().setBasePath(url);
        client.setBearerToken(key);
        return client;
    }
}
