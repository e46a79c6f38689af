/** The WebSocket at /v1/live: its ops, subscriptions and live counts. */
@NullMarked
package dev.plaudit.internal.http.live;

import org.jspecify.annotations.NullMarked;
