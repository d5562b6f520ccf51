// Inflates packs, so that the page's own thread can start Python meanwhile.

addEventListener("message", async ({ data: pack, ports: [reply] }) => {
  try {
    const inflating = new Blob([pack]).stream().pipeThrough(new DecompressionStream("deflate"));
    const zip = await new Response(inflating).arrayBuffer();
    reply.postMessage(zip, [zip]);
  } catch (error) {
    reply.postMessage(String(error));
  }
});
