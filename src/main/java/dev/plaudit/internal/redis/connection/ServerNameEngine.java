package dev.plaudit.internal.redis.connection;

import io.netty.handler.ssl.DelegatingSslContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslProvider;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.spi.tls.DefaultSslContextFactory;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.List;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/**
 * Asks each server for one name (SNI), for which the Redis client has no option. The JDK then accepts a certificate that
 * lists either this name or the host that was connected to.
 */
final class ServerNameEngine extends JdkSSLEngineOptions {
    private final String name;

    ServerNameEngine(String name) {
        this.name = name;
    }

    @Override
    public JdkSSLEngineOptions copy() {
        return new ServerNameEngine(name);
    }

    @Override
    public SslContextFactory sslContextFactory() {
        return new DefaultSslContextFactory(SslProvider.JDK, false) {
            @Override
            public SslContext create() throws SSLException {
                return askingForName(super.create());
            }
        };
    }

    private SslContext askingForName(SslContext plain) {
        return new DelegatingSslContext(plain) {
            @Override
            protected void initEngine(SSLEngine engine) {
                SSLParameters parameters = engine.getSSLParameters();
                parameters.setServerNames(List.of(new SNIHostName(name)));
                engine.setSSLParameters(parameters);
            }
        };
    }
}
