/** What the tests share: real servers, and ways to disturb them. */
@NullMarked
package dev.plaudit.testing;

import org.jspecify.annotations.NullMarked;
