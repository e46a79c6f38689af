/** Private Redis and MySQL servers as child processes, for {@code plaudit dev} and the tests. Every call blocks. */
@NullMarked
package dev.plaudit.local;

import org.jspecify.annotations.NullMarked;
