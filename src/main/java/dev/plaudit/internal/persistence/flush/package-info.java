/** Writes the journals to MySQL, and recovers partitions after Redis has lost data. */
@NullMarked
package dev.plaudit.internal.persistence.flush;

import org.jspecify.annotations.NullMarked;
