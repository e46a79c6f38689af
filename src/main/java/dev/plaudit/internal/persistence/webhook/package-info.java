/** Follows the log, and posts its changes to the application. */
@NullMarked
package dev.plaudit.internal.persistence.webhook;

import org.jspecify.annotations.NullMarked;
