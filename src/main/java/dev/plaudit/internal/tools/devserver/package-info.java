/** Private Redis and MySQL servers as child processes, for {@code plaudit dev} and the tests. Every call blocks. */
@NullMarked
package dev.plaudit.internal.tools.devserver;

import org.jspecify.annotations.NullMarked;
