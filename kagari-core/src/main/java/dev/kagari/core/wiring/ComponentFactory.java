package dev.kagari.core.wiring;

import dev.kagari.core.format.Codecs;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes what all the players of a wiring share, once. Thread-safe. */
final class ComponentFactory {
    private final WiringPlan plan;
    private final HostContext host;
    private final Clock clock;
    private final Map<String, Codecs> codecs = new ConcurrentHashMap<>();
    private final Map<String, Object> identities = new ConcurrentHashMap<>();

    ComponentFactory(WiringPlan plan, HostContext host, Clock clock) {
        this.plan = plan;
        this.host = host;
        this.clock = clock;
    }

    WiringPlan plan() {
        return plan;
    }

    HostContext host() {
        return host;
    }

    Clock clock() {
        return clock;
    }

    Codecs codecsOf(StoreNode store) {
        return codecs.computeIfAbsent(store.name(), name -> plan.codecsOf(store, host));
    }

    /** Equal for two stores that open the same thing. */
    Object identityOf(StoreNode.Single store) {
        return identities.computeIfAbsent(store.name(), name -> store.backend().identity(name, host.dataFolder()));
    }
}
