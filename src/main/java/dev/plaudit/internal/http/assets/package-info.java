/** Serves the like button, the web page and the API browser. */
@NullMarked
package dev.plaudit.internal.http.assets;

import org.jspecify.annotations.NullMarked;
