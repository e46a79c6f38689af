/** What every verticle needs: deadlines, batching, timers, the status of the stores, and metrics. */
@NullMarked
package dev.plaudit.internal.runtime;

import org.jspecify.annotations.NullMarked;
