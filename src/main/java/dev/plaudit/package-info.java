/** The two ways to run Plaudit: as a verticle in another application, or as a node of its own. */
@NullMarked
package dev.plaudit;

import org.jspecify.annotations.NullMarked;
