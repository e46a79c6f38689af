/** Everything that is not offered to users, and may change in any release. docs/architecture.md has the map. */
@NullMarked
package dev.plaudit.internal;

import org.jspecify.annotations.NullMarked;
