/** What every verticle needs: deadlines, batching and timers. */
@NullMarked
package dev.plaudit.internal.runtime;

import org.jspecify.annotations.NullMarked;
