package dev.plaudit.internal.tools.importer.upload;

import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps hidden likes and blocks until the likes are in, since a block would refuse its user's. */
public final class ModerationUploader implements AutoCloseable {
    /** This many of the largest hidden likes fit a request. */
    private static final int ITEMS_PER_REQUEST = 200;

    private final Map<String, ExternalSorter> lists = new HashMap<>();
    private final ServiceClient service;

    public ModerationUploader(ServiceClient service) {
        this.service = service;
    }

    /** Throws at the first item if the key is not allowed to send it. */
    public void add(ModerationItem item) {
        if (lists.isEmpty()) {
            post(item.list(), new ArrayList<>());
        }
        lists.computeIfAbsent(item.list(), first -> new ExternalSorter()).add("", item.json());
    }

    public void send() {
        for (String list : List.of(ModerationItem.HIDDEN, ModerationItem.BLOCKS)) {
            ExternalSorter kept = lists.get(list);
            if (kept != null) {
                List<String> items = new ArrayList<>();
                kept.drain((key, item) -> {
                    if (items.size() == ITEMS_PER_REQUEST) {
                        post(list, items);
                    }
                    items.add(item);
                });
                post(list, items);
            }
        }
    }

    @Override
    public void close() {
        lists.values().forEach(ExternalSorter::close);
    }

    /** Empties the items. */
    private void post(String list, List<String> items) {
        service.post("/v1/admin/moderation", ModerationItem.body(list, items), "done", service.backoff());
        items.clear();
    }
}
