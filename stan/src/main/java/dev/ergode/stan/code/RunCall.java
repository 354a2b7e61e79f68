package dev.ergode.stan.code;

/** A block. */
final class RunCall implements Step {
    private final int site;
    private final String name;

    RunCall(int site, String name) {
        this.site = site;
        this.name = name;
    }

    @Override
    public void forward(Frame frame) {
        frame.sites[site].forward(frame.values);
    }

    @Override
    public void backward(Frame frame) {
        frame.sites[site].backward(frame.adjoints);
    }

    @Override
    public String toString() {
        return "call " + name;
    }
}
