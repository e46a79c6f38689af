package dev.plaudit.internal.request;

import io.vertx.core.http.HttpMethod;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * A line for each admin call, with the route's template, so that no user's id reaches the log. A call that only reads, as
 * the console does all the time, is logged at debug.
 */
public final class AdminLog {
    private static final Logger LOG = LoggerFactory.getLogger(AdminLog.class);

    private AdminLog() {}

    public static void record(Action action, String caller) {
        LOG.atLevel(action.route().method().equals(HttpMethod.GET) ? Level.DEBUG : Level.INFO)
                .log(
                        "Admin call {} {} by {}",
                        action.route().method(),
                        action.route().path(),
                        caller);
    }
}
