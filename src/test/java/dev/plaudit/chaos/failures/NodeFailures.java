package dev.plaudit.chaos.failures;

import dev.plaudit.testing.NodeProcess;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

public record NodeFailures(Deployment deployment, Random random) {

    public List<InjectedFailure> all() {
        return List.of(
                onAnyNode("node killed", node -> restart(node, node::kill)),
                onAnyNode("node terminated", node -> restart(node, node::terminate)),
                // The longest outlast MySQL's timeout for a lock's holder, and Hazelcast's for a member.
                onAnyNode(
                        "node frozen",
                        node -> Pauses.whileFrozen(node.pid(), () -> Pauses.millis(random.nextInt(1000, 11_000)))));
    }

    private InjectedFailure onAnyNode(String name, Consumer<NodeProcess> failure) {
        return new InjectedFailure(name, () -> {
            NodeProcess node = deployment.nodes().get(random.nextInt(2));
            deployment.markFailure(node);
            failure.accept(node);
            deployment.markFailure(node);
        });
    }

    /** A node may give up its start while a store is failing. A supervisor would start it again. */
    private void restart(NodeProcess node, Runnable stop) {
        stop.run();
        node.launch();
        for (int retries = 3; retries > 0 && !node.becomesReady(); retries--) {
            deployment.note("a node gave up its start");
            node.launch();
        }
        node.awaitReady();
    }
}
