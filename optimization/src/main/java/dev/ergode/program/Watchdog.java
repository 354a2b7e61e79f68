package dev.ergode.program;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Ends a worker's program if this process dies without the chance to, as by SIGKILL. It is a shell that reads a pipe,
 * which the operating system closes however this process ends.
 */
final class Watchdog implements AutoCloseable {
    /** Holds a value that only one program has, and passes on to all that it starts. */
    static final String MARK = "ERGODE_PROCESS_MARK";

    // The last line has the program's mark and id, or is empty if it has ended.
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            while read -r next_mark next_id; do mark=$next_mark id=$next_id; done
            [ -n "$mark" ] || exit 0
            marked() { grep -lzxF "$mark" /proc/[0-9]*/environ | cut -d/ -f3; }
            kill -TERM $id $(marked)
            sleep 2
            kill -KILL $id $(marked)
            kill -KILL $(marked)
            """;

    private static final Path SHELL = Path.of("/bin/sh");

    private @Nullable Process shell;

    /** Marks a program that is about to start, and returns the entry that its environment will have. */
    String expect(ProcessBuilder program) throws IOException {
        String value = UUID.randomUUID().toString();
        program.environment().put(MARK, value);
        String mark = MARK + "=" + value;
        send(mark);
        return mark;
    }

    /** The id finds a program that clears its environment, or on a system that does not show it. */
    void watch(String mark, Process program) throws IOException {
        send(mark + " " + program.pid());
    }

    void release() throws IOException {
        send("");
    }

    private void send(String line) throws IOException {
        if (!Files.isExecutable(SHELL)) {
            return;
        }
        if (shell == null || !shell.isAlive()) {
            shell = new ProcessBuilder(SHELL.toString(), "-c", SCRIPT)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        }
        shell.getOutputStream().write((line + "\n").getBytes(StandardCharsets.US_ASCII));
        shell.getOutputStream().flush();
    }

    /** Its program must have ended. */
    @Override
    public void close() {
        if (shell != null) {
            shell.destroyForcibly();
        }
    }
}
