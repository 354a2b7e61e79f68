package dev.ergode.stan.code;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The generated code of one or more plans. Plans that share it share their loops, so the JIT compiles each once. */
final class LoopClasses {
    final List<LoopClass> sources = new ArrayList<>();

    private final Map<IntBuffer, Shape> shapes = new HashMap<>();
    private Loops @Nullable [] loaded;

    /** The first shape that had this code. */
    Shape firstOf(IntBuffer code, Shape shape) {
        return Objects.requireNonNullElse(shapes.putIfAbsent(code, shape), shape);
    }

    /** No plan may be added after this. */
    synchronized Loops[] load() {
        if (loaded == null) {
            loaded = sources.stream().map(LoopClass::load).toArray(Loops[]::new);
        }
        return loaded;
    }

    List<ClassModel> bytecode() {
        return sources.stream()
                .map(source -> ClassFile.of().parse(source.bytes()))
                .toList();
    }
}
