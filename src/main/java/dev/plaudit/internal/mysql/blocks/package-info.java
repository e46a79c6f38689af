/** Who is blocked, and the search for the ids of blocks that have only a hash. */
@NullMarked
package dev.plaudit.internal.mysql.blocks;

import org.jspecify.annotations.NullMarked;
