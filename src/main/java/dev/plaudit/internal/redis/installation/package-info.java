/** The key that says which database the other keys belong to. */
@NullMarked
package dev.plaudit.internal.redis.installation;

import org.jspecify.annotations.NullMarked;
