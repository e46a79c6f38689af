package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ProfileEdit;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * In Redis, and only there, a profile is kept as a resource with no likers, whose owner field holds its JSON. That gives it
 * every promise that likes have with no second mechanism. This is the one class that knows.
 */
public final class ProfileEntries {
    private ProfileEntries() {}

    public static Resource of(String user) {
        return Resource.profileOf(user);
    }

    public static boolean holdsAProfile(Resource entry) {
        return entry.isProfile();
    }

    /** @param profile null deletes it */
    public static Write.OnResource write(String user, @Nullable Profile profile) {
        return Write.SetAttributes.ofOwner(of(user), profile == null ? null : profile.encode());
    }

    public static @Nullable Profile read(Tally entry) {
        return Profile.decode(entry.owner());
    }

    public static Tally tally(ProfileEdit stored) {
        return Tally.ofPlainLikes(stored.version(), stored.json(), Map.of());
    }

    static ProfileEdit edit(ResourceEdit edit) {
        return new ProfileEdit(
                edit.resource().id(), edit.after().owner(), edit.after().version());
    }
}
