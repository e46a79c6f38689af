/** The blocking REST client that import, export and verify share, and the text that they print. */
@NullMarked
package dev.plaudit.internal.tools.client;

import org.jspecify.annotations.NullMarked;
