package dev.plaudit.internal.value;

import dev.plaudit.model.Attributes;
import dev.plaudit.model.Problem;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a caller where its request is answered.
 *
 * @param isBackend whether it holds a key or is on the bus. If not, it is an end user, a guest, or has no credentials.
 * @param scopes those that an end user's token lists
 * @param guestAddress for a guest, the client address whose daily limits it shares
 */
public record Requester(
        boolean isBackend, Set<String> scopes, @Nullable String guestAddress) {
    public static final Requester BACKEND = new Requester(true, Set.of(), null);

    /** Why the caller may neither read nor write a resource with these attributes, or null if it may. */
    public @Nullable Problem refusal(Attributes resource) {
        if (isBackend) {
            return null;
        }
        if (resource.scope() != null && !scopes.contains(resource.scope())) {
            return Problem.forbidden("the resource is in a scope that the caller's token does not list")
                    .because(Problem.Reason.SCOPE);
        }
        return resource.trashed() == null
                ? null
                : Problem.notFound("the resource has been deleted").because(Problem.Reason.TRASHED);
    }
}
