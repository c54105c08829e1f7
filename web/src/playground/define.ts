import { Playground } from "./playground";

customElements.define("pinsight-playground", Playground);
