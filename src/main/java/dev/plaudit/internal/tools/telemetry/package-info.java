/** Where the logs and the traces of {@code serve} and {@code dev} go. An application that embeds Plaudit has its own. */
@NullMarked
package dev.plaudit.internal.tools.telemetry;

import org.jspecify.annotations.NullMarked;
