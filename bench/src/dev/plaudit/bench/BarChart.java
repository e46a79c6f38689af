package dev.plaudit.bench;

import java.util.List;

/** Requests a second as a bar chart in SVG. */
final class BarChart {
    private static final int LEFT = 160;
    private static final int LONGEST = 400;

    record Bar(String workload, String server, double perSecond) {}

    private BarChart() {}

    static String draw(List<Bar> bars) {
        double most = bars.stream().mapToDouble(Bar::perSecond).max().orElse(1);
        StringBuilder body = new StringBuilder("<text x='16' y='26' font-weight='600'>Requests a second</text>\n");
        int y = 26;
        String workload = "";
        for (Bar bar : bars) {
            y += bar.workload.equals(workload) ? 24 : 38;
            if (!bar.workload.equals(workload)) {
                workload = bar.workload;
                body.append("<text x='16' y='%d' font-weight='600'>%s</text>".formatted(y, workload));
            }
            long width = Math.round(LONGEST * bar.perSecond / most);
            body.append("<text x='%d' y='%d' text-anchor='end'>%s</text>".formatted(LEFT - 8, y, bar.server))
                    .append("<rect x='%d' y='%d' width='%d' height='18' rx='3' fill='%s'/>"
                            .formatted(
                                    LEFT,
                                    y - 14,
                                    width,
                                    bar.server.equals(BenchServer.PLAUDIT) ? "#d6336c" : "#adb5bd"))
                    .append("<text x='%d' y='%d'>%,.0f</text>\n".formatted(LEFT + width + 8, y, bar.perSecond));
        }
        return """
                <svg xmlns='http://www.w3.org/2000/svg' width='640' height='%d' font-family='sans-serif' font-size='13' fill='#212529'>
                <rect width='100%%' height='100%%' rx='8' fill='#fff'/>
                %s</svg>
                """.formatted(y + 22, body);
    }
}
