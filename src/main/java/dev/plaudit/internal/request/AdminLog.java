package dev.plaudit.internal.request;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A line for each admin call. It has the route's template, so no user's id reaches the log. */
public final class AdminLog {
    private static final Logger LOG = LoggerFactory.getLogger(AdminLog.class);

    private AdminLog() {}

    public static void record(Action action, String caller) {

        LOG.info(
                "Admin call {} {} by {}",
                action.route().method(),
                action.route().path(),
                caller);
    }
}
