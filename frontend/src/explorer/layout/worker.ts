import { arrange, type Request } from "./arrange";

self.onmessage = ({ data }: MessageEvent<Request>) => self.postMessage(arrange(data));
