package dev.plaudit.internal.tools.devserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;

class PortsTest {
    @Test
    void anotherProcessCannotHaveAPortOnWhichNothingListensYet() throws Exception {
        int port = Ports.free();
        String java = ProcessHandle.current().info().command().orElseThrow();

        Process other = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), OtherProcess.class.getName(), "" + port)
                .start();

        assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("false");
        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }

    static final class OtherProcess {
        private OtherProcess() {}

        public static void main(String[] port) {
            System.out.println(Ports.reserve(Integer.parseInt(port[0])));
        }
    }
}
