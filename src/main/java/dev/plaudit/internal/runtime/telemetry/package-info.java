/** Spans, and the measurements that need more than a counter. */
@NullMarked
package dev.plaudit.internal.runtime.telemetry;

import org.jspecify.annotations.NullMarked;
