package dev.plaudit.internal.request;

import io.vertx.core.http.HttpMethod;

/**
 * Where an action is found over REST.
 *
 * @param path such as {@code /v1/users/{user}}; each variable becomes a field of the request
 * @param options the names that its query may hold, separated by spaces
 */
public record Route(HttpMethod method, String path, String options) {
    static final String RESOURCE = "/v1/resources/{type}/{id}";
    static final String PAGING = "order limit cursor page start fresh";

    public static Route get(String path, String options) {
        return new Route(HttpMethod.GET, path, options);
    }

    static Route put(String path, String options) {
        return new Route(HttpMethod.PUT, path, options);
    }

    public static Route post(String path, String options) {
        return new Route(HttpMethod.POST, path, options);
    }

    static Route patch(String path, String options) {
        return new Route(HttpMethod.PATCH, path, options);
    }

    static Route delete(String path, String options) {
        return new Route(HttpMethod.DELETE, path, options);
    }
}
