/** The export command: reads a running service over REST, and writes JSON Lines or CSV. */
@NullMarked
package dev.plaudit.internal.tools.exporter;

import org.jspecify.annotations.NullMarked;
