/** What the nodes share about each webhook, and its reads of the log. */
@NullMarked
package dev.plaudit.internal.mysql.webhook;

import org.jspecify.annotations.NullMarked;
