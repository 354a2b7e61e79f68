package dev.ergode.store;

import dev.ergode.model.Point;
import dev.ergode.numerics.Matrix;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads what {@link StateWriter} wrote. */
public final class StateReader extends DataInputStream {
    public StateReader(InputStream in) {
        super(in);
    }

    public byte[] readBlob() throws IOException {
        byte[] bytes = new byte[readInt()];
        readFully(bytes);
        return bytes;
    }

    public double[] readDoubles() throws IOException {
        byte[] bytes = readBlob();
        double[] values = new double[bytes.length / Double.BYTES];
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
        return values;
    }

    public void readDoubles(double[] into) throws IOException {
        ByteBuffer.wrap(readBlob()).asDoubleBuffer().get(into);
    }

    public void readPoint(Point into) throws IOException {
        readDoubles(into.position);
        readDoubles(into.gradient);
        into.value = readDouble();
    }

    public Matrix readMatrix() throws IOException {
        Matrix matrix = Matrix.byRows(readInt(), readInt());
        for (int row = 0; row < matrix.rows(); row++) {
            matrix.setRow(row, readDoubles());
        }
        return matrix;
    }
}
