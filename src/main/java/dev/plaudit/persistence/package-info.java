/** The persistence verticle: flush, recovery, cache upkeep, retention, the mirror and verification. */
@NullMarked
package dev.plaudit.persistence;

import org.jspecify.annotations.NullMarked;
