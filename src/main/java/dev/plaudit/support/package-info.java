/** What every verticle needs: loops and batches of futures, outage reports and metrics. */
@NullMarked
package dev.plaudit.support;

import org.jspecify.annotations.NullMarked;
