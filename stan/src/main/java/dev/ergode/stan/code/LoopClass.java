package dev.ergode.stan.code;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects loops, and then becomes a class with a method for each. */
final class LoopClass {
    /** This keeps the switch among them under the 8,000 bytes past which HotSpot compiles no method. */
    static final int CAPACITY = 400;

    // The launcher's options know the generated methods by these names.
    private static final ClassDesc NAME = ClassDesc.of("dev.ergode.stan.Generated");

    private static final int ORDER = 5;

    private record Body(String name, Consumer<CodeBuilder> writer) {}

    private final List<Body> methods = new ArrayList<>();
    private final Map<Loop, Integer> numbers = new HashMap<>();

    int size() {
        return methods.size();
    }

    /** The method that runs a loop from any header. */
    int numberOf(Loop loop) {
        return numbers.computeIfAbsent(
                loop,
                _ -> add(
                        loop.form == Loop.Form.VECTOR ? "vector" : "scalar",
                        code -> new LoopWriter(code, loop, offset -> LoopWriter.readHeader(code, offset)).write()));
    }

    int add(String kind, Consumer<CodeBuilder> writer) {
        methods.add(new Body(kind + methods.size(), writer));
        return methods.size() - 1;
    }

    byte[] bytes() {
        return ClassFile.of().build(NAME, type -> {
            type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL)
                    .withInterfaceSymbols(ClassDesc.of(Loops.class.getName()));
            type.withMethodBody(
                    INIT_NAME,
                    MTD_void,
                    ClassFile.ACC_PUBLIC,
                    code -> code.aload(0)
                            .invokespecial(CD_Object, INIT_NAME, MTD_void)
                            .return_());
            type.withMethodBody(
                    "run",
                    LoopWriter.TYPE.changeParameterType(4, CD_int.arrayType()),
                    ClassFile.ACC_PUBLIC,
                    this::writeDispatch);
            for (Body method : methods) {
                type.withMethodBody(
                        method.name,
                        LoopWriter.TYPE,
                        ClassFile.ACC_STATIC,
                        method.writer.andThen(CodeBuilder::return_));
            }
        });
    }

    private void writeDispatch(CodeBuilder code) {
        int at = code.allocateLocal(TypeKind.INT);
        Label next = code.newLabel();
        Label end = code.newLabel();
        List<SwitchCase> cases = new ArrayList<>();
        for (int number = 0; number < methods.size(); number++) {
            cases.add(SwitchCase.of(number, code.newLabel()));
        }
        code.iconst_0().istore(at).labelBinding(next);
        code.iload(at).aload(ORDER).arraylength().if_icmpge(end);
        code.aload(1)
                .aload(2)
                .aload(3)
                .aload(4)
                .aload(ORDER)
                .iload(at)
                .iconst_1()
                .iadd()
                .iaload();
        code.aload(ORDER)
                .iload(at)
                .iaload()
                .iinc(at, 2)
                .tableswitch(cases.getFirst().target(), cases);
        for (SwitchCase choice : cases) {
            code.labelBinding(choice.target())
                    .invokestatic(NAME, methods.get(choice.caseValue()).name, LoopWriter.TYPE)
                    .goto_(next);
        }
        code.labelBinding(end).return_();
    }

    /** A loader for each class lets it be unloaded with its model. */
    Loops load() {
        byte[] bytes = bytes();
        var loader = new ClassLoader(Loops.class.getClassLoader()) {
            Class<?> define() {
                return defineClass(null, bytes, 0, bytes.length);
            }
        };
        try {
            return (Loops) loader.define().getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the generated class cannot be made", e);
        }
    }
}
