/** What a list is asked for with: pages, cursors, orders and spans. */
@NullMarked
package dev.plaudit.internal.value.query;

import org.jspecify.annotations.NullMarked;
