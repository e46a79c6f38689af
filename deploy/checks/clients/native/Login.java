import org.openapitools.client.ApiClient;

class Login {
    static ApiClient client(String url, String key) {
        ApiClient client =
                new ApiClient().setRequestInterceptor(request -> request.header("Authorization", "Bearer " + key));
        client.updateBaseUri(url);
        return client;
    }
}
